import { phrasebook } from "../../lib/answers/phrases/phrasebook.js";
import type { ConversationExport } from "../../lib/contract/export.js";
import type { Source } from "../../lib/contract/research.js";
import type { Turn } from "../../lib/contract/turn.js";
import type { Claim } from "../../lib/contract/validation.js";
import { describeChanges, hasChanges } from "../../lib/conversation/changes.js";
import { describeDate, describePlace } from "../../lib/text/place.js";
import { markdownLink, plain } from "./paper/markdown.js";

const VERDICTS = { supported: "✓ Supported", contradicted: "✗ Contradicted", unsupported: "? Unsupported" };

/** A conversation as a Markdown report. Answers are Markdown already; all other text is escaped. */
export function markdownReport({
  user,
  topic,
  exportedAt,
  summary,
  gaps,
  documents,
  turns,
}: ConversationExport): string {
  const told = turns.filter(({ changes }) => !changes || hasChanges(changes));
  return `${blocks(
    `# ${plain(topic)}`,
    `Research by ${plain(user)}, exported on ${exportedAt.slice(0, 10)}. A score tells how well the sources back an answer, not how likely it is to be true.`,
    section("## Summary of earlier turns", plain(summary ?? "")),
    section("## Open gaps", bullets(gaps.map(({ text }) => plain(text)))),
    section("## Documents", bullets(documents.map(({ name }) => plain(name)))),
    ...told.map(turnReport),
  )}\n`;
}

function turnReport({
  number,
  question,
  status,
  error,
  research,
  validation,
  changes,
  warnings,
  ...turn
}: Turn): string {
  const outcome = validation?.nothingToCheck
    ? ""
    : validation
      ? `**Score ${validation.score} of 100, ${validation.validated ? "validated" : "not validated"}.** ${plain(validation.assessment)}`
      : `**This turn is ${status}.** ${plain(error ?? "")}`;
  return blocks(
    `## ${number}. ${plain(question)}`,
    `Asked on ${turn.createdAt.slice(0, 10)}.`,
    section(
      "### What changed",
      bullets(changes ? describeChanges(changes, phrasebook(turn.language ?? "en")).map(plain) : []),
    ),
    research?.answer ?? "",
    outcome.trim(),
    section("### Claims", bullets(validation?.claims.map(claimReport) ?? [])),
    section("### Gaps", bullets(validation?.gaps.map(({ text }) => plain(text)) ?? [])),
    section("### Sources", research?.sources.map(sourceReport).join("\n") ?? ""),
    section("### Warnings", bullets(warnings.map(plain))),
  );
}

function claimReport({ verdict, text, quote, source }: Claim): string {
  return `**${VERDICTS[verdict]}:** ${plain(text)}${quote ? `\n  > ${plain(quote)} [${source}]` : ""}`;
}

function sourceReport({ n, title, url, ...place }: Source): string {
  const name = url ? markdownLink(plain(title), url) : plain(title);
  return `${n}. ${[name, ...describePlace(place).map(plain), describeDate(place)].filter(Boolean).join(", ")}`;
}

function bullets(items: string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}

function section(heading: string, body: string): string {
  return body && blocks(heading, body);
}

function blocks(...parts: string[]): string {
  return parts.filter(Boolean).join("\n\n");
}

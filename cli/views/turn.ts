import type { Changes, Outline, Round, Source, Turn, Validation } from "../../client/index.js";
import { describeDate, describePlace, headingBesidePlace } from "../../lib/text/place.js";
import { type Look, stack } from "../terminal/look.js";
import { markdownLines } from "../terminal/markdown.js";
import { oneLine } from "../terminal/safe.js";
import { claimsView } from "./claims.js";

const METER_CELLS = 10;
/** Of more, as when a document was given whole, only those in use are listed. */
const MOST_SOURCES_NAMED = 12;

/** All that is known of a turn: the answer, its evidence, and how well the one backs the other. */
export function turnView(turn: Turn, look: Look): string[] {
  if (turn.script) return briefingView(turn, look);
  const { research, validation, changes, rounds } = turn;
  if (turn.status === "waiting") return outlineView(turn.outline ?? [], look);
  // A report has too many passages and claims to print. Its export quotes them.
  const isReport = turn.depth === "deep";
  const heard = turn.askedBy === "voice" && turn.question;
  const all = research?.sources ?? [];
  const named = all.length > MOST_SOURCES_NAMED ? all.filter((source) => isUsed(source, turn)) : all;
  const sources = named.flatMap((source) =>
    sourceLines(source, look, { passage: !isReport && isUsed(source, turn) }),
  );
  const steps = look.bullets(turn.steps.map(({ kind, detail }) => oneLine(`${kind} ${detail}`)));
  const revisions = rounds.length > 1 ? rounds.flatMap((round) => roundLines(round, look)) : [];
  return stack(
    heard ? look.wrap(`“${heard}”`, look.paint("dim", "Heard ")) : [],
    markdownLines(research?.answer ?? "", look),
    look.section("What changed", changes ? changeLines(changes, look) : []),
    look.section("Steps", steps),
    look.section("Sources", sources),
    validation && !validation.nothingToCheck ? validationLines(validation, look, { isReport }) : [],
    look.section("Revisions", revisions),
    turn.warnings.flatMap((warning) => look.wrap(warning, look.paint("yellow", "Warning: "))),
  );
}

export function outlineView(outline: Outline, look: Look): string[] {
  const sections = outline.flatMap(({ title, question }, index) =>
    look.wrap(`${oneLine(title)}\n${look.paint("dim", oneLine(question))}`, `  ${index + 1}. `),
  );
  return look.section("Outline", sections);
}

/** The script under its chapters, each line with the sources of its facts. */
function briefingView(turn: Turn, look: Look): string[] {
  const { script, chapters, research, warnings } = turn;
  const lines = (script ?? []).flatMap(({ speaker, text, claims }, index) => {
    const chapter = chapters.find(({ line }) => line === index);
    const marks = [...new Set(claims.flatMap(({ source }) => (source ? ` [${source}]` : [])))].join("");
    const voice =
      speaker === "researcher" ? look.paint("cyan", "Researcher ") : look.paint("magenta", "Validator  ");
    const heading = chapter ? ["", look.paint("bold", oneLine(chapter.title))] : [];
    return [...heading, ...look.wrap(oneLine(text) + marks, voice)];
  });
  const used = research?.sources.filter((source) => isUsed(source, turn)) ?? [];
  return stack(
    lines,
    look.section(
      "Sources",
      used.flatMap((source) => sourceLines(source, look, { passage: false })),
    ),
    warnings.flatMap((warning) => look.wrap(warning, look.paint("yellow", "Warning: "))),
  );
}

function validationLines(validation: Validation, look: Look, { isReport }: { isReport: boolean }): string[] {
  const { assessment, gaps, closedGaps } = validation;
  const claims = validation.claims.filter(({ verdict }) => !isReport || verdict !== "supported");
  return stack(
    look.section(isReport ? "Claims in doubt" : "Claims", claimsView({ claims }, look)),
    [...scoreLines(validation, look), ...look.wrap(assessment)],
    look.section("Gaps closed", look.bullets(closedGaps.map(({ text }) => text))),
    look.section("Open gaps", look.bullets(gaps.map(({ text }) => text))),
  );
}

export function scoreLines(
  { score, validated }: Pick<Validation, "score" | "validated">,
  look: Look,
): string[] {
  const style = validated ? "green" : "yellow";
  const filled = Math.round((score / 100) * METER_CELLS);
  const meter = look.paint(style, "█".repeat(filled)) + look.paint("dim", "░".repeat(METER_CELLS - filled));
  const verdict = look.paint(style, validated ? "validated" : "not validated");
  const meaning = look.paint("dim", "(how well the sources back the answer)");
  return look.wrap(`${look.paint("bold", `Score ${score}/100`)} ${meter} ${verdict} ${meaning}`);
}

/** Passages that nothing rests on are named, and not printed. */
function isUsed({ n }: Source, { research, validation }: Turn): boolean {
  return Boolean(
    research?.answer.includes(`[${n}]`) || validation?.claims.some(({ source }) => source === n),
  );
}

function roundLines({ round, score, kept, gaps }: Round, look: Look): string[] {
  const missing = gaps.length > 0 && !kept ? `, missing: ${gaps.map(({ text }) => text).join(" ")}` : "";
  return look.wrap(oneLine(`scored ${score}${kept ? ", shown above" : ""}${missing}`), `  Draft ${round} `);
}

function changeLines({ added, changed, contradicted }: Changes, look: Look): string[] {
  const lines = [
    ...added.map((text) => `New: ${text}`),
    ...changed.map(({ before, after }) => `Changed: “${before}” is now “${after}”`),
    ...contradicted.map(({ before, after }) => `Contradicted: “${before}” by “${after}”`),
  ];
  return look.bullets(lines.length > 0 ? lines : ["Nothing."]);
}

function sourceLines(source: Source, look: Look, { passage }: { passage: boolean }): string[] {
  const lead = `  [${source.n}] `;
  const indent = " ".repeat(lead.length);
  const place = [headingBesidePlace(source), ...describePlace(source), describeDate(source)].filter(Boolean);
  const title =
    oneLine(source.title) + look.paint("dim", place.map((part) => ` · ${oneLine(`${part}`)}`).join(""));
  return [
    ...look.wrap(title, look.paint("cyan", lead)),
    // Unwrapped, so that the terminal can open it.
    ...(source.url ? [indent + look.paint(["dim", "underline"], oneLine(source.url))] : []),
    ...(passage ? look.wrap(look.paint("dim", oneLine(source.passage)), indent) : []),
  ];
}

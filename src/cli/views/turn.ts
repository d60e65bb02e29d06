import type { Changes, Round, Source, Turn, Validation } from "../../client/index.js";
import { type Look, stack } from "../terminal/look.js";
import { markdownLines } from "../terminal/markdown.js";
import { oneLine } from "../terminal/safe.js";
import { claimLines } from "./claims.js";
import { sourceLines } from "./sources.js";

const METER_CELLS = 10;

/** All that is known of a turn: the answer, its evidence, and how well the one backs the other. */
export function turnView(turn: Turn, look: Look): string[] {
  const { research, validation, changes } = turn;
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [look.paint("bold", title), ...lines] : [];
  const bullets = (items: { text: string }[] = []): string[] =>
    items.flatMap(({ text }) => look.wrap(oneLine(text), "  • "));
  const sources = research?.sources ?? [];
  const claims = validation?.claims ?? [];
  return stack(
    turn.askedBy === "voice" && turn.question
      ? look.wrap(`“${turn.question}”`, look.paint("dim", "Heard "))
      : [],
    markdownLines(research?.answer ?? "", look),
    section("What changed", changes ? changeLines(changes, look) : []),
    section(
      "Sources",
      sources.flatMap((source) => sourceLines(source, look, { passage: isUsed(source, turn) })),
    ),
    section(
      "Claims",
      claims.flatMap((claim) => claimLines(claim, look)),
    ),
    validation ? [...scoreLines(validation, look), ...look.wrap(validation.assessment)] : [],
    section(
      "Revisions",
      turn.rounds.length > 1 ? turn.rounds.flatMap((round) => roundLines(round, look)) : [],
    ),
    section("Gaps closed", bullets(validation?.closedGaps)),
    section("Open gaps", bullets(validation?.gaps)),
    turn.warnings.flatMap((warning) => look.wrap(warning, look.paint("yellow", "Warning: "))),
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
  return (lines.length > 0 ? lines : ["Nothing."]).flatMap((line) => look.wrap(oneLine(line), "  • "));
}

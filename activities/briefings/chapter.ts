import { z } from "zod";
import { capitalized, nameAloud } from "../../lib/answers/aloud.js";
import type { Point } from "../../lib/answers/briefing/points.js";
import { type CheckedPoint, quotedLines, type ScriptPart } from "../../lib/answers/briefing/script.js";
import { spokenSentences } from "../../lib/answers/written-draft.js";
import type { ClaimToCheck } from "../../lib/checking/extract.js";
import { asHeard, claimsOfLine, sameClaim } from "../../lib/checking/heard.js";
import type { Source } from "../../lib/contract/research.js";
import { type ScriptLine, speakerSchema } from "../../lib/contract/turn.js";
import type { Claim } from "../../lib/contract/validation.js";
import type { CrossEncoders } from "../../lib/providers/cross-encoders/cross-encoders.js";
import type { Model } from "../../lib/providers/model/model.js";
import { speakable } from "../../lib/providers/speech/speakable.js";
import { languageName } from "../researcher/plan.js";
import { fitPassages } from "../steps/given-passages.js";
import { askModel, takeFitting } from "../steps/prompting.js";
import { checkClaims, textsOf } from "../validator/check-claims.js";
import { onlyThese } from "../validator/check-line.js";

/** A point as a workflow carries it: its passages stay in the archive, and go by number. */
export type PlannedPoint = Omit<Point, "passages"> & { sources: number[] };

export interface Desk {
  crossEncoders: CrossEncoders;
  /** All of the briefing's. */
  sources: Source[];
  language: string;
  signal: AbortSignal;
}

export interface Commission {
  /** Best first. */
  points: PlannedPoint[];
  number: number;
  of: number;
  focus?: string;
  /** How long it should be, by `spokenLength`. */
  length: number;
  before: ScriptPart[];
}

/** A spoken word with its space, in English. Figures are many words. */
const CHARACTERS_A_WORD = 6.6;
const TOLERANCE = 1.12;

const chapterSchema = z.object({
  title: z.string(),
  lines: z.array(z.object({ speaker: speakerSchema, text: z.string() })),
});

const INSTRUCTIONS = `You write one chapter of an audio briefing, as talk between two colleagues, in the language given. The researcher tells what the passages say. The validator is sharp and curious: asks what a listener would ask, presses on the weak point, asks where a figure comes from, and states no fact. Every sentence is checked against the passages before it is heard, and is struck if they do not back it.
- title: two to five words.
- lines: close to "words" words in all, since the episode has a set length. The speakers take turns, one to three short sentences at a time, and the researcher has most of the words and the last line.
Lead with what matters most, and leave out what a listener would not miss; the findings are a guide. Go on from saidLast without repeating it or an earlier chapter. No greeting, no farewell, no praise, no markup and no citation marks. Use one or two figures a sentence, as the passages give them, with their period. Name a source as a person would. Add nothing from memory, and no opinion. Where the passages do not answer the validator, the researcher says so.`;

/** Figures take far longer to say than to write. */
export function spokenLength(lines: readonly { text: string }[], language: string): number {
  return lines.reduce((sum, { text }) => sum + speakable(text, language).length, 0);
}

export async function chapterByModel(model: Model, desk: Desk, commission: Commission): Promise<ScriptPart> {
  const { points, number, of, focus, length, before } = commission;
  const { language, signal } = desk;
  const numbers = points.flatMap(({ sources }) => sources);
  const passages = [...new Set(numbers)].flatMap((n) => desk.sources[n - 1] ?? []);
  const written = await askModel(model, {
    name: "chapter",
    role: "researcher",
    instructions: INSTRUCTIONS,
    input: (room) => ({
      passages: fitPassages(passages, room * 0.65),
      findings: takeFitting(
        points.flatMap(({ sentences }) => sentences),
        room * 0.15,
      ),
      earlierChapters: before.slice(1).map(({ title }) => title),
      saidLast: takeFitting(
        before
          .at(-1)
          ?.lines.slice(-2)
          .map(({ speaker, text }) => ({ speaker, text })) ?? [],
        room * 0.1,
      ),
      chapter: `${number} of ${of}`,
      focus,
      words: Math.round(length / CHARACTERS_A_WORD),
      language: languageName(language),
    }),
    schema: chapterSchema,
    maxOutputTokens: 2_500,
    signal,
  });

  const all = written.lines.map(({ speaker, text }) => ({ speaker, text: spokenSentences(text).join(" ") }));
  const fitting = all.filter(
    (_, index) => index < 2 || spokenLength(all.slice(0, index + 1), language) <= length * TOLERANCE,
  );
  // A question is not left hanging.
  const lines = fitting.slice(0, fitting.findLastIndex(({ speaker }) => speaker === "researcher") + 1);
  const toCheck = lines.flatMap(({ text }, index) => claimsOfLine({ text, before: lines[index - 1]?.text }));
  const claims = await check(model, desk, toCheck, numbers);
  return {
    title: nameAloud(written.title) || titleOf(commission),
    lines: lines.flatMap((line) => asHeard({ ...line, language }, claims, desk.sources)),
  };
}

/** The best points that fit, told in their own order. A sentence that fails its check is left out. */
export async function chapterByQuoting(desk: Desk, commission: Commission): Promise<ScriptPart> {
  const { points, number, length } = commission;
  const linesOf = (chosen: (CheckedPoint & { order: number })[]): ScriptLine[] =>
    quotedLines(
      chosen.toSorted((a, b) => a.order - b.order),
      desk.language,
      number,
    );
  const missBy = (lines: ScriptLine[]): number => Math.abs(spokenLength(lines, desk.language) - length);
  let chosen: (CheckedPoint & { order: number })[] = [];
  for (const point of points) {
    const claims = await verified(desk, point.sentences, point.sources);
    const source = desk.sources.find(({ n }) => n === claims[0]?.source);
    if (!source) continue;
    const earlier = chosen;
    for (const count of claims.keys()) {
      const longer = [...earlier, { ...point, claims: claims.slice(0, count + 1), source }];
      if (chosen.length === 0 || missBy(linesOf(longer)) < missBy(linesOf(chosen))) chosen = longer;
    }
  }
  return { title: titleOf(commission), lines: linesOf(chosen) };
}

/** Those of the sentences that code finds in these sources. */
export async function verified(
  desk: Desk,
  sentences: readonly string[],
  numbers: readonly number[],
): Promise<Claim[]> {
  const claims = await check(
    null,
    desk,
    sentences.map((text) => ({ text, cited: [] })),
    numbers,
  );
  return sentences
    .flatMap((text) => sameClaim({ text }, claims) ?? [])
    .filter(({ verdict, quote }) => verdict === "supported" && quote);
}

function check(
  model: Model | null,
  desk: Desk,
  claims: ClaimToCheck[],
  numbers: readonly number[],
): Promise<Claim[]> {
  const { crossEncoders, signal } = desk;
  const sources = onlyThese(desk.sources, numbers);
  const written = claims.map((claim) => ({ ...claim, cited: [...numbers], origin: "answer" as const }));
  return checkClaims(
    { model, crossEncoders },
    { claims: written, ...textsOf(sources), dropsRemarks: true, signal },
  );
}

/** The best subject that no earlier chapter is named after. */
function titleOf({ points, before }: Commission): string {
  const titles = points.map(({ subject }) => capitalized(nameAloud(subject)));
  return titles.find((title) => before.every((part) => part.title !== title)) ?? titles[0] ?? "";
}

import type { Source } from "../../contract/research.js";
import type { Chapter, Clip, ScriptLine, Speaker } from "../../contract/turn.js";
import type { Claim } from "../../contract/validation.js";
import { asSentences, capitalized, sourceAloud } from "../aloud.js";
import { cleanAnswer, cleanProse } from "../clean.js";
import { dialogue } from "../phrases/dialogue.js";
import { findingsIn } from "../report.js";

/** A briefing's opening, one of its chapters, or its close. */
export interface ScriptPart {
  title: string;
  lines: ScriptLine[];
}

/** A point whose sentences have all been found in `source`. */
export interface CheckedPoint {
  subject: string;
  isQuestion: boolean;
  claims: Claim[];
  source: Source;
}

/** A line that states no fact. */
export function remark(speaker: Speaker, ...parts: string[]): ScriptLine {
  return { speaker, text: asSentences(parts), claims: [] };
}

/** A chapter without a model: the validator asks, the researcher quotes, and the validator says where that stands. */
export function quotedLines(points: readonly CheckedPoint[], language: string, seed: number): ScriptLine[] {
  const say = dialogue(language);
  const inTurn = (choices: string[], index: number): string => choices[(seed + index) % choices.length] ?? "";
  const whereIs = (index: number): string => {
    const [source, earlier] = [points[index]?.source, points[index - 1]?.source];
    if (!source) return "";
    if (source.title !== earlier?.title) return say.foundIn(sourceAloud(source, language));
    return source.page && source.page !== earlier.page ? capitalized(say.page(source.page)) : "";
  };
  const lines = points.flatMap(({ subject, isQuestion, claims }, index): ScriptLine[] => {
    const ask = isQuestion ? subject : inTurn(say.askAbout(subject), index);
    const probe = subject === points[index - 1]?.subject ? inTurn(say.goOn, index) : ask;
    const text = asSentences(claims.map((claim) => claim.text));
    return [remark("validator", whereIs(index - 1), probe), { speaker: "researcher", text, claims }];
  });
  return [...lines, remark("validator", whereIs(points.length - 1))].filter(({ text }) => text);
}

export function factsOf(lines: readonly ScriptLine[]): Claim[] {
  return lines.flatMap(({ claims }) => claims.filter(({ verdict }) => verdict === "supported"));
}

/** What a part adds to the written answer: its facts, cited. */
export function writtenPart({ title, lines }: ScriptPart, sources: number): string {
  const paragraphs = lines.map((line) => findingsIn({ claims: factsOf([line]) }).join(" ")).filter(Boolean);
  if (paragraphs.length === 0) return "";
  return `${cleanAnswer([`## ${cleanProse(title)}`, ...paragraphs].join("\n\n"), sources).text}\n\n`;
}

/** The parts that can be heard so far, each with the time at which it begins. */
export function chaptersOf(parts: readonly ScriptPart[], audio: readonly Clip[]): Chapter[] {
  const chapters: Chapter[] = [];
  let [line, next] = [0, 0];
  for (const { title, lines } of parts) {
    const places = lines.flatMap(({ text }) => {
      // A clip may be missing, and an aside may stand before it.
      const place = audio.slice(next, next + 2).findIndex((clip) => clip.text === text);
      if (place < 0) return [];
      next += place + 1;
      return next - 1;
    });
    const startMs = audio.slice(0, places[0]).reduce((sum, { durationMs }) => sum + durationMs, 0);
    if (places.length > 0) chapters.push({ title, line, startMs });
    line += lines.length;
  }
  return chapters;
}

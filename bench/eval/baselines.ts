import { countTerms, rarity, saturation } from "../../lib/retrieval/bm25.js";

const IGNORED = new Set(
  "a an the of in on at to for from by with and or as is are was were be been it its this that".split(" "),
);
const ENOUGH_OVERLAP = 0.51;

/** Plain BM25: lower-cased words or pairs of Chinese characters, no stemming and no stop words. */
export function plainBm25(texts: readonly string[]) {
  const units = texts.map((text) => ({ text, counts: countTerms(words(text)), length: words(text).length }));
  const corpus = {
    passages: units.length,
    terms: units.reduce((sum, { length }) => sum + length, 0),
    frequencies: countTerms(units.flatMap(({ counts }) => [...counts.keys()])),
  };
  const weightOf = (word: string) => rarity(corpus.frequencies.get(word) ?? 0, corpus.passages);
  return (question: string) => {
    const asked = words(question);
    const scored = units.map(({ text, counts, length }) => ({
      text,
      score: asked.reduce(
        (sum, word) => sum + weightOf(word) * saturation(counts.get(word) ?? 0, length, corpus),
        0,
      ),
    }));
    return scored.sort((a, b) => b.score - a.score).map(({ text }) => text);
  };
}

/** Calls a claim supported if over half of its words are in the evidence. */
export function overlapsEnough(claim: string, evidence: readonly string[]) {
  const given = new Set(words(evidence.join(" ")));
  const claimed = [...new Set(words(claim))].filter((word) => !IGNORED.has(word));
  return claimed.filter((word) => given.has(word)).length >= ENOUGH_OVERLAP * claimed.length;
}

export function wordSetF1(text: string, reference: string) {
  const [given, wanted] = [new Set(words(text)), new Set(words(reference))];
  return (2 * [...given].filter((word) => wanted.has(word)).length) / Math.max(1, given.size + wanted.size);
}

function words(text: string) {
  const runs = text.toLowerCase().match(/\p{sc=Han}+|(?:(?!\p{sc=Han})[\p{L}\p{N}])+/gu) ?? [];
  return runs.flatMap((run) => {
    if (run.length < 2 || !/\p{sc=Han}/u.test(run)) return [run];
    return Array.from({ length: run.length - 1 }, (_, index) => run.slice(index, index + 2));
  });
}

import { splitSentences } from "../../lib/text/sentences.js";

interface Numbered {
  n: number;
  text: string;
}

/** Replies to a "verdicts" request as a careful model would, as far as shared words can tell. */
export function honestVerdicts(input: string): object {
  const verdicts = bestSentences(input).map(({ n, claim, source, quote, overlap }) => {
    if (overlap < 0.5) return { n, source: null, quote: null, verdict: "unsupported" };
    const stated = numbersOf(quote);
    const differs = stated.length > 0 && numbersOf(claim).some((number) => !stated.includes(number));
    return { n, source, quote, verdict: differs ? "contradicted" : "supported" };
  });
  return { verdicts };
}

/** Calls every claim supported, and gives a real quote for it. */
export function credulousVerdicts(input: string): object {
  return {
    verdicts: bestSentences(input).map(({ n, source, quote }) => ({
      n,
      source,
      quote,
      verdict: "supported",
    })),
  };
}

function bestSentences(input: string) {
  const { claims, passages }: { claims: Numbered[]; passages: Numbered[] } = JSON.parse(input);
  const sentences = passages.flatMap(({ n, text }) =>
    text
      .split(" … ")
      .flatMap(splitSentences)
      .map((sentence) => ({ source: n, quote: sentence.text })),
  );
  return claims.map(({ n, text: claim }) => {
    const words = wordsOf(claim);
    const scored = sentences.map((sentence) => {
      const held = new Set(wordsOf(sentence.quote));
      return { ...sentence, overlap: words.filter((word) => held.has(word)).length / (words.length || 1) };
    });
    const [best = { source: 1, quote: "", overlap: 0 }] = scored.sort((a, b) => b.overlap - a.overlap);
    return { n, claim, ...best };
  });
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{sc=Han}|\p{L}{3,}|\d+/gu) ?? [];
}

function numbersOf(text: string): string[] {
  return text.match(/\d+(?:[.,]\d+)*/g) ?? [];
}

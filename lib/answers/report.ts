import type { Source } from "../contract/research.js";
import type { Claim } from "../contract/validation.js";
import { CITATION, citationMarks } from "../text/citations.js";
import { cleanProse } from "./clean.js";
import type { Phrases } from "./phrases/phrasebook.js";

/** A checked text, with the sources that its numbers refer to. */
export interface Cited {
  answer: string;
  claims: Claim[];
  sources: Source[];
}

export interface ReportParts {
  summary: string;
  /** A section that failed has no answer. */
  sections: { title: string; answer: string | null }[];
  disagreements: string;
  unknown: string[];
}

/** Gives several texts one numbering of sources, in the order of first use. Unused sources are dropped. */
export function withOneNumbering(texts: readonly Cited[]): {
  sources: Source[];
  texts: Omit<Cited, "sources">[];
} {
  const pooled = new Map<string, Source>();
  const renumbered = texts.map(({ answer, claims, sources }) => {
    const numberOf = (old: number): number => {
      const source = sources.find(({ n }) => n === old);
      if (!source) return 0;
      const identity = JSON.stringify([source.documentId, source.url, source.passage]);
      const first = pooled.get(identity) ?? { ...source, n: pooled.size + 1 };
      pooled.set(identity, first);
      return first.n;
    };
    const cite = (text: string): string =>
      text.replace(CITATION, (mark, old) => (numberOf(Number(old)) ? `[${numberOf(Number(old))}]` : mark));
    return {
      answer: cite(answer),
      claims: claims.map((claim) => ({
        ...claim,
        source: claim.source && numberOf(claim.source),
        ...(claim.quotes && {
          quotes: claim.quotes.map((quote) => ({ ...quote, source: numberOf(quote.source) })),
        }),
      })),
    };
  });
  return { sources: [...pooled.values()], texts: renumbered };
}

export function reportMarkdown(
  { summary, sections, disagreements, unknown }: ReportParts,
  say: Phrases,
): string {
  const parts: [string, string][] = [
    [say.summary, summary],
    ...sections.map(({ title, answer }): [string, string] => [title, answer ?? say.sectionFailed]),
    [say.disagreements, disagreements],
    [say.unknown, unknown.map((question) => `- ${cleanProse(question)}`).join("\n")],
  ];
  return parts
    .filter(([, body]) => body)
    .map(([title, body]) => `## ${cleanProse(title)}\n\n${body.replace(/^#{1,2}(?= )/gm, "###")}`)
    .join("\n\n");
}

/** A text's supported claims, each with its citation. */
export function findingsIn({ claims }: Pick<Cited, "claims">): string[] {
  return claims
    .filter(({ verdict, origin = "answer" }) => verdict === "supported" && origin === "answer")
    .map(({ text, source, quotes = [] }) => {
      const numbers = new Set([source, ...quotes.map((quote) => quote.source)]);
      return `${text} ${citationMarks([...numbers].filter((n) => n !== null))}`;
    });
}

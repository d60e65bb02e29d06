import { splitSentences } from "../../text/sentences.js";
import { keywords } from "../../text/terms.js";

const MOST_PARTS = 3;
const NEXT_QUESTION =
  /,? (?:and|und|y|et) (?=(?:who|what|when|where|why|how|which|wer|was(?= ist| sind)|wann|wo|warum|wie|quién|qué|cuándo|dónde|cuánt[oa]s?|quand|combien|pourquoi) \S+ ?\S)/i;
const COMPARISONS = [
  /^how (?:does|do|did|is|are) (.{1,80}?) (?:compare|differ|different|stack up) (?:to|with|from|against) (.{1,80})$/i,
  /^how (?:do|did|are) (.{1,80}?) and (.{1,80}?) (?:compare|differ|different)$/i,
  /\bdifferences? between (.{1,80}?) and (.{1,80})$/i,
  /^compare (.{1,80}?) (?:and|with|to) (.{1,80})$/i,
  /^(\S{1,40}(?: \S{1,40})?) (?:vs\.?|versus) (\S{1,40}(?: \S{1,40})?)$/i,
];

/**
 * The questions inside a question, which need a quote each. Quotes cannot compare, so a comparison asks
 * what each side is.
 */
export function partsOf(question: string, language: string): string[] {
  const bare = question.trim().replace(/[?.]$/, "");
  const sides = COMPARISONS.map((pattern) => pattern.exec(bare)).find(Boolean);
  if (sides) return sides.slice(1).map((side) => `What is ${side}?`);

  const asked = splitSentences(question).filter(({ text }) => /[?？]$/.test(text));
  const parts = asked
    .flatMap(({ text }) => text.split(NEXT_QUESTION))
    .map((part) => part.charAt(0).toUpperCase() + part.slice(1).replace(/[^?？]$/, "$&?"));
  const standAlone = parts.every((part) => keywords(part, language).length > 0);
  return parts.length > 1 && standAlone ? parts.slice(0, MOST_PARTS) : [question];
}

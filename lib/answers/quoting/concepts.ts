import { withPlainYears } from "../../retrieval/steering.js";
import { LIGHT, weightOfWord } from "../../text/question-words.js";
import { keywords } from "../../text/terms.js";
import { fold } from "../../text/words.js";

/** A content word of a question. */
export interface Concept {
  word: string;
  /** A name or a number says which thing is meant. The other words say what is asked about it. */
  identifies: boolean;
  /** From 0 to 1: how far an answer can be expected to repeat it. */
  weight: number;
  /** Whether it only frames the question, as "kind" and "called" do. */
  framing: boolean;
}

const MOST_CONCEPTS = 40;
/** In "Which company built it?" the answer names a company, and need not say "company". */
const CATEGORY =
  /\b(?:what|which|welche[mnrs]?|que|quel(?:le)?s?) (?:(?:kind|type|sort)s? of |tipo de )?([\p{L}]+)/u;

export function conceptsOf(question: string, language: string): Concept[] {
  const category = CATEGORY.exec(fold(question))?.[1];
  const words = [...new Set(keywords(withPlainYears(question), language))].slice(0, MOST_CONCEPTS);
  // German capitalises every noun, and some people every word.
  const capitalsTell = language !== "de" && /(?:^|\s)\p{Ll}/u.test(question);
  return words.map((word) => {
    const isName = capitalsTell && /^\p{Lu}/u.test(word) && !question.startsWith(word);
    const weight = fold(word) === category ? LIGHT : weightOfWord(word);
    return {
      word,
      identifies: isName || /\d/.test(word),
      weight: isName ? 1 : weight,
      framing: !isName && weightOfWord(word) < 1,
    };
  });
}

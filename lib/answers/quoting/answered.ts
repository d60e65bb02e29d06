import { yearsIn } from "../../retrieval/steering.js";
import { lacksCalculation } from "./answer-kind.js";
import { periodOf } from "./cell-question.js";
import { coverage, creditInContext, type Match, type WordHit } from "./match.js";
import { follows, isFragment, type Quote } from "./quotes.js";

/** What is kept of the credit of a quote that gives no name to a "who", or no cause to a "why". */
const WITHOUT_KIND = 0.55;
const NOT_GIVEN = 0.45;
/** "When does the bridge close?" may be answered by "in high winds". */
const ASKS_ON_WHAT_CONDITION = /\bwhen (?:do|does|is|are|can|may|must|should)\b/i;
/** With more shared words than this, those that are missing are more likely reworded than absent. */
const SHARED_BY_CHANCE = 2;

/**
 * How far the best of the quoted sentences answers the question, from 0 to 1. The three tests multiply, so
 * that a long name cannot make up for a missing verb. `logits` are a reranker's, for the quotes that it read.
 */
export function answeredBy(
  question: string,
  quoted: readonly Match[],
  logits: ReadonlyMap<Quote, number>,
): number {
  const statements = quoted.filter(({ quote, hits }) => hits.length > 0 && !isFragment(quote));
  const scores = statements.map(
    (match) =>
      isAboutIt(match) *
      saysIt(match, logits.get(match.quote)) *
      (isMissingWhatIsAsked(question, match) ? NOT_GIVEN : givesTheKind(match, statements)),
  );
  return Math.max(0, ...scores);
}

/** A date, a figure or a calculation is given or it is not: no likeness of words makes up for it. */
function isMissingWhatIsAsked(question: string, { kind, offersKind, quote }: Match): boolean {
  if (kind === "time") return offersKind < (ASKS_ON_WHAT_CONDITION.test(question) ? 0.5 : 1);
  // A row that held the asked figure would have been answered by its cell.
  if (quote.isRow && (kind === "quantity" || yearsIn(question).length > 0)) return true;
  if (kind !== "quantity") return false;
  const heading = quote.source.heading?.split(" › ").at(-1) ?? "";
  const [asked, own, above] = [question, quote.text, heading].map(
    (text) => periodOf(text, quote.language).months,
  );
  const given = own ?? above;
  return offersKind < 1 || lacksCalculation(question, quote) || (!!asked && !!given && asked !== given);
}

function isSubject({ identifies, inLabel }: WordHit): boolean {
  return identifies || inLabel > 0;
}

function isAboutIt({ hits }: Match): number {
  return coverage(hits.filter(isSubject), ({ inPassage, inLabel }) => Math.max(inPassage, inLabel));
}

function saysIt({ quote, hits }: Match, logit: number | undefined): number {
  const predicate = hits.filter((hit) => !isSubject(hit));
  const asked = predicate.some(({ framing }) => !framing) ? predicate : hits.filter(isSubject);
  const covered = asked.length > 0 ? coverage(asked, creditInContext(quote)) : 0;
  const shared = hits.filter(({ inQuote, inLabel }) => inQuote > inLabel).length;
  // In a short question one missing word is the whole point, and a reranker overlooks it.
  if (shared <= SHARED_BY_CHANCE) return covered;
  const byWords = covered ** (SHARED_BY_CHANCE / shared);
  return logit === undefined ? byWords : (byWords + 1 / (1 + Math.exp(-logit))) / 2;
}

/** A reason often comes in the sentence after the fact. */
function givesTheKind({ quote, kind, offersKind }: Match, quoted: readonly Match[]): number {
  const next = kind === "reason" ? quoted.find((other) => follows(other.quote, quote)) : undefined;
  return WITHOUT_KIND + (1 - WITHOUT_KIND) * Math.max(offersKind, next?.offersKind ?? 0);
}

import type { Verdict } from "../contract/validation.js";
import { bestOf } from "../text/words.js";
import { align, verdictByRules } from "./by-rules.js";
import { differences } from "./compare.js";
import { type Comparison, textOf } from "./differences/difference.js";
import type { Evidence, Line } from "./evidence.js";
import type { ClaimToCheck } from "./extract.js";
import { contradictedBy, type Judgement, supportedBy, unsupported } from "./judgement.js";
import { findQuote, wordingOf } from "./quote.js";
import { ideasIn } from "./reading/names.js";
import { isSimilar } from "./reading/similar-words.js";
import { clausesOf, readStatement, type Word } from "./reading/statement.js";

/** What a model says of a claim. None of it is trusted. */
export interface Opinion {
  verdict: Verdict;
  source: number | null;
  quote: string | null;
}

interface Quote {
  source: number;
  /** As the passage has it. */
  text: string;
  lines: [Line, ...Line[]];
}

/** Even a free paraphrase has more than this share of its words somewhere in the evidence. */
const LEAST_OVERLAP = 1 / 3;
/** A clause of so many words makes a point of its own. */
const OWN_POINT = 3;
const OFF_TOPIC = "The model's quote is about something else.";

/** Holds a model's opinion against the evidence. Code can take support away, but never overrules a plain "unsupported". */
export function confirm(claim: ClaimToCheck, opinion: Opinion, evidence: Evidence): Judgement {
  const judgement = opinion.verdict === "unsupported" ? unsupported() : weigh(claim, opinion, evidence);
  if (judgement.verdict !== "unsupported") return judgement;
  const byRules = verdictByRules(claim, evidence);
  if (byRules.verdict === "contradicted") return byRules;
  if (byRules.verdict !== "supported" || opinion.verdict === "unsupported") return judgement;
  // An objection with an invented quote counts for nothing against the source's own words.
  const stands =
    opinion.verdict === "supported"
      ? addsNothing(claim, evidence)
      : !locate(claim, opinion, evidence) && evidence.verbatim(claim);
  return stands ? byRules : judgement;
}

/**
 * A model that misquotes may have imagined its evidence, so the rules' allowance for paraphrase is withdrawn:
 * the sentence that they quote must hold every word. They have compared its names and figures already.
 */
function addsNothing(claim: ClaimToCheck, evidence: Evidence): boolean {
  if (evidence.verbatim(claim)) return true;
  const comparison = align(claim, evidence)?.comparison;
  if (!comparison) return false;
  return comparison.claim.words.every(
    (word) =>
      !word.term ||
      word.isName ||
      word.figure ||
      comparison.quoted.words.some((other) => isSimilar(word, other)),
  );
}

function weigh(claim: ClaimToCheck, opinion: Opinion, evidence: Evidence): Judgement {
  const quote = locate(claim, opinion, evidence);
  if (!quote) return unsupported("The model's quote is not in the sources.");
  if (isTrivial(quote)) return unsupported("The model's quote is too short to show anything.");
  const stances = quote.lines.map(({ stance }) => stance);
  if (
    !stances.includes("asserted") ||
    (opinion.verdict === "supported" && stances.includes("called false"))
  ) {
    return unsupported("The source does not assert the words quoted.");
  }
  const comparison = evidence.compare(claim, quote.lines);
  const [difference] = differences(comparison);

  if (!sharesWords(comparison)) return unsupported(OFF_TOPIC);
  if (difference?.verdict === "contradicted")
    return contradictedBy(wholeSentences(quote, evidence), difference.note);
  if (opinion.verdict === "contradicted") {
    const isRepeated = quote.lines.some(({ text }) => wordingOf(text) === wordingOf(claim.text));
    return isRepeated
      ? unsupported("The model's quote does not contradict the claim.")
      : contradictedBy(quote);
  }
  const objection = difference?.note ?? inventedPart(comparison);
  return objection ? unsupported(objection) : supportedBy(quote);
}

function wholeSentences(
  { source, text, lines }: Quote,
  { passages }: Evidence,
): Pick<Quote, "source" | "text"> {
  return { source, text: passages[source - 1]?.slice(lines[0].start, lines.at(-1)?.end) ?? text };
}

/** Looks in the passage that the model named, then in the others. Of several places, takes the most like the claim. */
function locate(claim: ClaimToCheck, { source, quote }: Opinion, evidence: Evidence): Quote | undefined {
  const placesIn = (number: number): Quote[] => {
    const passage = evidence.passages[number - 1] ?? "";
    return findQuote(quote ?? "", passage).flatMap((span) => {
      const [first, ...rest] = evidence.linesAt(number, span);
      return first
        ? { source: number, text: passage.slice(span.start, span.end), lines: [first, ...rest] }
        : [];
    });
  };
  const named = placesIn(source ?? 0);
  const places = named.length > 0 ? named : evidence.passages.flatMap((_, index) => placesIn(index + 1));
  const scores = new Map(evidence.matches(claim).map(({ line, score }) => [line, score]));
  return bestOf(places, ({ lines }) => scores.get(lines[0]) ?? 0);
}

function isTrivial({ text, lines: [line] }: Quote): boolean {
  if (wordingOf(text) === wordingOf(line.text)) return line.terms.size === 0;
  const { terms, words } = readStatement(text, line.language);
  return terms.size < 2 && !words.some(({ figure }) => figure?.unit);
}

/** A translation need share no word with its source. */
function sharesWords({ claim, quoted }: Comparison): boolean {
  return claim.language !== quoted.language || [...claim.terms].some((term) => quoted.terms.has(term));
}

/** A paraphrase keeps some of its source's words. Says so if the claim, or a whole clause of it, keeps too few. */
function inventedPart({ claim, quoted, mentions }: Comparison): string | undefined {
  if (claim.language !== quoted.language) return undefined;
  const isKept = (word: Word): boolean =>
    word.figure !== undefined || mentions(word) || quoted.words.some((other) => isSimilar(word, other));
  const ideas = ideasIn(claim);
  const hasFigure = claim.words.some(({ figure, term }) => figure && quoted.terms.has(term));
  if (!hasFigure && ideas.filter((words) => words.some(isKept)).length <= ideas.length * LEAST_OVERLAP)
    return OFF_TOPIC;
  const added = clausesOf(claim).find((clause, index) => {
    const content = clause.filter(({ term }) => term);
    return index > 0 && content.length >= OWN_POINT && !content.some(isKept);
  });
  return added && `The source does not say "${textOf(added, claim)}".`;
}

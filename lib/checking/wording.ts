import { shareIn } from "../text/words.js";
import type { FigureFindings } from "./check-figures.js";
import { addedPoint, doubtAbout } from "./doubts.js";
import type { Excerpt } from "./evidence.js";
import { isDate } from "./figures/figure.js";
import {
  type Check,
  contradictedBy,
  type Judgement,
  type Likeness,
  supportedBy,
  unsupported,
} from "./findings.js";
import { termsIn } from "./statement.js";

/** What a small entailment model makes of a premise, as probabilities. */
export interface Inference {
  entails: number;
  contradicts: number;
}

/** Bounds the entailer's work: it reads one premise a claim, of at most this length. */
const PREMISE_CHARACTERS = 1_200;
/** A claim of so few words, names aside, needs them all. A longer one is seldom in its source's words, and needs most. */
const SHORT_CLAIM = 3;
const ALIKE = 0.6;
const [POSSIBLE, LIKELY, SURE] = [0.1, 0.5, 0.95];
/** With this share of its words in its quotes, a claim needs only even odds. */
const EVEN_SHARE = 0.75;
const ODDS_PER_SHARE = 3_000;

/** With no model to read it: whether a claim whose figures are in order also has its source's words. */
export function weighWords(
  check: Check,
  figures: FigureFindings,
): { judgement: Judgement; likeness?: Likeness } {
  const { claim, evidence, quoted } = check;
  const amounts = figures.bases.filter(({ mention }) => !isDate(mention.figure));
  const behindFigures = amounts.flatMap(({ excerpts }) => excerpts);
  const calculation = amounts.findLast((basis) => basis.calculation)?.calculation;
  const misplaced = amounts.find(({ doubt }) => doubt)?.doubt;
  if (misplaced) return { judgement: unsupported(misplaced) };
  if (calculation || (behindFigures.length > 0 && behindFigures.every(({ cells }) => cells.length > 0))) {
    const objection = addedPoint(claim, evidence);
    return {
      judgement: objection
        ? unsupported(objection)
        : supportedBy(behindFigures, calculation ? { calculation } : {}),
    };
  }

  const [first] = quoted;
  if (!first || first.language !== claim.language) return { judgement: unsupported() };
  const excerpts = [...new Set([first, ...behindFigures, ...quoted])];
  const quotedTerms = excerpts.flatMap((each) => [...each.terms, ...evidence.read(each).terms]);
  const share = claim.terms.size === 0 ? 1 : shareIn([...claim.terms], quotedTerms);
  const plain = termsIn(claim.words.filter(({ text }) => !/^\p{Lu}/u.test(text)));
  const missing = [...claim.terms].filter((term) => !evidence.read(first).terms.has(term));
  const doubt =
    doubtAbout(claim, evidence.read(first), evidence) ??
    (figures.doubt ? { about: "figure", note: figures.doubt } : undefined);
  const likeness: Likeness = {
    premise: premiseOf(excerpts),
    claim: claim.text,
    language: claim.language,
    quotes: excerpts.map(({ source, text }) => ({ source, text })),
    share,
    addsToLittle: plain.length <= SHORT_CLAIM && share < 1,
    differsByLittle: missing.length <= 1 || missing.every((term) => !plain.includes(term)),
    isWordForWord: missing.length === 0,
    doubt,
  };
  const objection = doubt?.note ?? addedPoint(claim, evidence);
  const isAlike = share >= ALIKE && !likeness.addsToLittle;
  return { judgement: isAlike && !objection ? supportedBy(excerpts) : unsupported(objection), likeness };
}

/** The entailer settles what words leave open. It contradicts only where the words raise the same doubt. */
export function verdictWithInference(likeness: Likeness, { entails, contradicts }: Inference): Judgement {
  const { quotes, doubt, share, addsToLittle, differsByLittle } = likeness;
  const isOpposed = doubt?.about === "word" || doubt?.about === "denial";
  if ((isOpposed || doubt?.about === "name") && contradicts >= SURE && differsByLittle)
    return contradictedBy(quotes.slice(0, 1), { note: doubt.note });
  // Such models pay little heed to who did what to whom.
  if (doubt?.about === "order" || contradicts >= LIKELY) return unsupported(doubt?.note);
  if (entails < (isOpposed ? LIKELY : doubt || addsToLittle ? POSSIBLE : 0)) return unsupported(doubt?.note);
  // They call most paraphrases neutral, so the odds tell more than the chance. The fewer words shared, the higher they must be.
  const neededOdds = ODDS_PER_SHARE ** (EVEN_SHARE - share);
  return entails >= contradicts * neededOdds ? supportedBy(quotes) : unsupported(doubt?.note);
}

function premiseOf(excerpts: readonly Excerpt[]): string {
  let room = PREMISE_CHARACTERS;
  const fitting = excerpts.filter(({ text }, index) => {
    room -= text.length;
    return room >= 0 || index === 0;
  });
  return fitting
    .toSorted((a, b) => a.source - b.source || a.start - b.start)
    .map(({ text }) => text.replace(/\s+/g, " "))
    .join(" ")
    .slice(0, PREMISE_CHARACTERS);
}

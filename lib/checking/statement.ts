import { termsOf } from "../text/terms.js";
import { fold, wordSet } from "../text/words.js";
import { type Figure, isDate } from "./figures/figure.js";
import { type Period, periodOf } from "./figures/period.js";
import { figuresIn, withoutFigures } from "./figures/read.js";
import type { Span } from "./quote.js";

export interface Word extends Span {
  text: string;
  /** What it is matched by. Empty for a function word. */
  term: string;
  /** The number of the clause that it stands in. */
  clause: number;
}

/** A figure with what it is a figure of. */
export interface Mention {
  figure: Figure;
  /** As written, with its sign and currency. */
  text: string;
  /** The words around it. */
  terms: string[];
  /** The text since the last figure of its sort, and the text up to the end of its phrase. */
  before: string;
  after: string;
  period: Period;
  /** Whether the period is written beside it, and not merely carried over. */
  hasOwnPeriod: boolean;
  /** In a row of the answer's table: the figure with its row and column. */
  inAnswer?: string;
}

/** A text, taken apart for comparison. */
export interface Statement {
  text: string;
  language: string;
  words: Word[];
  /** Without the figures. */
  terms: ReadonlySet<string>;
  mentions: Mention[];
}

const WORD = /[\p{L}\p{M}]+(?:['’]\p{L}+)?(?:\+\+|#)?/gu;
const CLAUSE_MARK = /[,;()|—。、，!?\n]|\.\s|\s[-–]+\s/;
const CONJUNCTIONS = wordSet(`and but while whereas although though yet because which who whose unlike
  und aber sondern y pero mientras et mais`);
/** Stop lists drop these, yet a claim can turn on them. */
const TELLING = wordSet("all every only most more few before after above below against");
const NOT_TELLING = wordSet(`can could may might must shall should will would however therefore thus yes
  additionally furthermore moreover including include includes according like well just currently now still
  approximately roughly fy fiscal usd q`);
/** Before a figure, which has been blanked out, these are a part of it. */
const BOUND = /\b(?:more|less|fewer) than(?= \p{Sc}? )/giu;
const BEFORE_OWN_DATE = /\b(?:in|for|at|of|by|during|on|through)\b|\(/i;
const PHRASE_END =
  /[,;:|=—]|\.\s|\b(?:and|but|while|whereas|which|from|to|than|compared|versus|vs|against)\b/i;
/** What follows these is set against the period of the sentence, and is of another. */
const OTHER_PERIOD =
  /\b(?:from|than|compared|versus|vs|against|prior|previous|earlier|ago|last|preceding)\b/i;

/** `setting` is the period of the heading or lead-in that the text stands under. */
export function readStatement(raw: string, language: string, setting = periodOf("", [])): Statement {
  const text = raw
    .normalize("NFKC")
    .replace(/[\u00ad\u200b]/g, "")
    .replace(/\s+/g, " ");
  const figures = figuresIn(text, language);
  const words = wordsIn(
    withoutFigures(text, figures).replace(BOUND, (words) => " ".repeat(words.length)),
    language,
  );
  const mentions = mentionsIn(text, figures, words, setting);
  return { text, language, words, terms: new Set(termsIn(words)), mentions };
}

export function termsIn(words: readonly Word[]): string[] {
  return words.flatMap(({ term }) => term || []);
}

export function isFiscalYear({ figure, text, before }: Mention): boolean {
  return figure.kind === "year" && (/\b(?:fiscal (?:year )?|FY ?)$/i.test(before) || text.startsWith("FY"));
}

/** A number that a reader can count to, as in "two reasons" or "three years". "3%" and "$3" are none. */
export function isSmallCount({ figure, text }: Mention): boolean {
  const [value = 0] = figure.values;
  return Number.isInteger(value) && Math.abs(value) <= 10 && (figure.kind !== "measure" || !/\d/.test(text));
}

export function periodIn(text: string, language: string): Period {
  return periodOf(text, figuresIn(text.normalize("NFKC"), language));
}

function wordsIn(text: string, language: string): Word[] {
  let [clause, end] = [0, 0];
  return [...text.matchAll(WORD)].flatMap(({ 0: written, index: start }) => {
    const folded = fold(written);
    const gap = text.slice(end, start).replace(/ {2,},? {2,}/g, " ");
    if (CLAUSE_MARK.test(gap) || CONJUNCTIONS.has(folded)) clause++;
    end = start + written.length;
    const isEmpty = CONJUNCTIONS.has(folded) || NOT_TELLING.has(folded);
    const terms = TELLING.has(folded) ? [folded] : isEmpty ? [] : termsOf(written, language);
    // A run of Chinese or Japanese has several terms.
    return (terms.length > 0 ? terms : [""]).map((term) => ({ text: written, term, start, end, clause }));
  });
}

function mentionsIn(text: string, figures: Figure[], words: Word[], setting: Period): Mention[] {
  const dates = figures.filter(isDate);
  // "Three months ended" tells a period, and is no amount.
  const amounts = figures.filter(
    (figure) => !isDate(figure) && !/^ (?:ended|ending|quarter|half)\b/i.test(text.slice(figure.end)),
  );
  const within = <Part extends Span>(parts: Part[], from: number, to: number): Part[] =>
    parts.filter(({ start }) => start >= from && start < to);
  const periodBetween = (from: number, to: number): Period =>
    periodOf(text.slice(from, to), within(dates, from, to));
  // The comma of "July 29, 2023" and the "and" of "2022 and 2023" end no phrase.
  const phrases = text.replace(
    /(?<=\b\d\d?),(?= \d{4}\b)|(?<=\d\d )and(?= (?:FY ?|fiscal )?\d{4}\b)/g,
    (joint) => " ".repeat(joint.length),
  );

  const read = (run: Figure[]): Mention[] => {
    let [from, carried, terms] = [0, setting, [] as string[]];
    return run.map((figure, index) => {
      const rest = phrases.slice(figure.end, run[index + 1]?.start);
      const end = figure.end + (PHRASE_END.exec(rest)?.index ?? rest.length);
      // A date is this figure's in "$5 in 2021", and the next one's in "$6 exceeds 2021's $5".
      const [date] = within(dates, figure.end, end);
      const to =
        !date || isDate(figure) || BEFORE_OWN_DATE.test(text.slice(figure.end, date.start))
          ? end
          : date.start;
      const [before, after] = [
        text.slice(run[index - 1]?.end ?? 0, figure.start),
        text.slice(figure.end, to),
      ];
      const [leading, trailing] = [periodBetween(from, figure.start), periodBetween(figure.end, to)];
      const near = termsIn(within(words, from, to));
      const isOther = OTHER_PERIOD.test(`${before.split(" ").slice(-5).join(" ")} ${after}`);
      if (leading.years.length > 0 || leading.months)
        carried = { ...leading, years: leading.years.length > 0 ? leading.years : carried.years };
      const isTrailing = trailing.years.length > 0;
      // A year begins with what the year before ended with.
      const period = /\b(?:beginning|start|opening)\b/i.test(text.slice(from, to))
        ? periodOf("", [])
        : isTrailing
          ? { ...trailing, months: carried.months && carried.months < 12 ? carried.months : trailing.months }
          : isOther
            ? periodOf("", [])
            : { ...carried, months: trailing.months ?? carried.months };
      [from, terms] = [to, near.length > 0 ? near : terms];
      const sign = (figure.values[0] ?? 0) < 0 ? /[-−]?\p{Sc}?[-−]?$/u : /\p{Sc}?$/u;
      const written = (sign.exec(before.slice(-3))?.[0] ?? "") + text.slice(figure.start, figure.end);
      const hasOwnPeriod = isTrailing || (leading.years.length > 0 && !isOther);
      return { figure, text: written, terms, before, after, period, hasOwnPeriod };
    });
  };
  const parts = (["year", "month", "day"] as const).flatMap((part) =>
    read(dates.filter(({ kind }) => kind === part)),
  );
  const undated = parts.map((mention) => ({ ...mention, period: periodOf("", []), hasOwnPeriod: false }));
  return [...inOrder(read(amounts), dates, text), ...undated];
}

/** "From 2021 to 2022 it rose from 5 to 6", and "5 and 6 in 2021 and 2022, respectively". */
function inOrder(mentions: Mention[], dates: Figure[], text: string): Mention[] {
  const years = dates.filter(({ kind }) => kind === "year");
  const isListed = /\brespectively\b/i.test(text);
  if (!isListed && !/\bfrom \D{0,8}\d+ to \D{0,8}\d+\b.* from .* to /i.test(text)) return mentions;
  const isPaired =
    years.length === mentions.length &&
    (isListed || years.every(({ end }) => end < (mentions[0]?.figure.start ?? 0)));
  if (!isPaired && !isListed) return mentions;
  return mentions.map((mention, index) => ({
    ...mention,
    period: periodOf("", isPaired ? years.slice(index, index + 1) : years),
    hasOwnPeriod: isPaired,
  }));
}

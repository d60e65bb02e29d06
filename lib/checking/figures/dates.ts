import { type Figure, plainFigure } from "./figure.js";
import { phraseAt, type Vocabulary } from "./vocabulary.js";

const NUMERIC_DATE = /(?<![\d.])(?:(\d{4})([-/])(\d\d?)\2(\d\d?)|(\d\d?)([./])(\d\d?)\6(\d{4}))(?!\d)/g;
const SHORT_YEAR = /\b(?:FY ?|CY|Q[1-4]|[1-4]Q|Q[1-4] (?=['’]))['’]?(\d\d)\b/gi;
const WORD_START = /(?<![\p{sc=Latin}\p{sc=Cyrillic}\d])[\p{L}\d]/gu;
const BEFORE_MONTH =
  /(?:\d(?:st|nd|rd|th|\.)? (?:of |de )?|\b(?:in|of|since|until|from|to|early|late|last|im|en) |年)$/;
const AFTER_MONTH =
  /^\.?,? ?(?:de |the )?\d|^ (?:the )?(?:twenty|thirt|[a-z]+(?:teenth|th|first|second|third)\b|first|second|third)/;
const BESIDE_MONTH = /^\.? ?(?:of |de |the )?$/;

/** The months that a text names, and the parts of its dates in digits, such as 2024-03-19. */
export function datesIn(text: string, lowerCase: string, vocabulary: Vocabulary): Figure[] {
  return [...shortYears(text), ...numericDates(text), ...namedMonths(text, lowerCase, vocabulary)];
}

/** Whether a number from 1 to 31 stands beside a month. */
export function isDay(
  figure: Pick<Figure, "start" | "end" | "values">,
  dates: readonly Figure[],
  text: string,
): boolean {
  const [value = 0] = figure.values;
  if (!Number.isInteger(value) || value < 1 || value > 31) return false;
  return dates.some(({ kind, start, end }) => {
    const between = start < figure.start ? text.slice(end, figure.start) : text.slice(figure.end, start);
    return kind === "month" && BESIDE_MONTH.test(between);
  });
}

/** FY22 is fiscal 2022. */
function shortYears(text: string): Figure[] {
  return Array.from(text.matchAll(SHORT_YEAR), ({ 0: written, 1: year, index: start }) =>
    plainFigure("year", [Number(year) + (Number(year) < 70 ? 2000 : 1900)], {
      start,
      end: start + written.length,
    }),
  );
}

function numericDates(text: string): Figure[] {
  return [...text.matchAll(NUMERIC_DATE)].flatMap((match) => {
    const span = { start: match.index, end: match.index + match[0].length };
    const [, year, , month, day, first, separator, second, lastYear] = match;
    // Countries differ on whether 3/4/2024 is in March or in April.
    const days = year ? [day] : [first, ...(separator === "/" ? [second] : [])];
    const months = year ? [month] : [second, ...(separator === "/" ? [first] : [])];
    return [
      plainFigure("day", days.map(Number), span),
      plainFigure("month", months.map(Number), span),
      plainFigure("year", [Number(year ?? lastYear)], span),
    ];
  });
}

function namedMonths(text: string, lowerCase: string, vocabulary: Vocabulary): Figure[] {
  const months: Figure[] = [];
  for (const { index: start } of lowerCase.matchAll(WORD_START)) {
    const month = phraseAt(vocabulary.months, lowerCase, start);
    if (!month || start < (months.at(-1)?.end ?? 0)) continue;
    const name = text.slice(start, month.end);
    const isDated =
      /\d/.test(name) ||
      BEFORE_MONTH.test(lowerCase.slice(Math.max(0, start - 10), start)) ||
      AFTER_MONTH.test(lowerCase.slice(month.end, month.end + 20));
    if (isDated && !/^(?:may|march|mar)$/.test(name))
      months.push(plainFigure("month", [month.value], { start, end: month.end }));
  }
  return months;
}

import type { Figure } from "./figure.js";

/** The time that a figure is for, as far as the words around it tell. */
export interface Period {
  years: number[];
  /** The month in which it ends. */
  month?: number;
  /** Its length: 3 for a quarter. */
  months?: number;
  isFiscal: boolean;
}

const LENGTHS: [number, RegExp][] = [
  [3, /\bquarter\b|\bq[1-4]|\b[1-4]q|\b(?:three|3)[- ]months?\b|\b1[34] weeks/i],
  [6, /\b(?:first|second) half\b|\bh[12]\b|\b(?:six|6)[- ]months?\b|\b26 weeks/i],
  [9, /\b(?:nine|9)[- ]months?\b|\b39 weeks/i],
  [12, /\b(?:twelve|12)[- ]months?\b|\b5[23] weeks|\byears? ended|\bfull[- ]year|\bfiscal\b|\bfy/i],
];
const FEBRUARY = 2;

export function periodOf(text: string, dates: readonly Figure[]): Period {
  const valuesOf = (wanted: Figure["kind"]): number[] => [
    ...new Set(dates.flatMap(({ kind, values }) => (kind === wanted ? values : []))),
  ];
  const [month, otherMonth] = valuesOf("month");
  return {
    years: valuesOf("year"),
    month: otherMonth ? undefined : month,
    months: LENGTHS.find(([, words]) => words.test(text))?.[0],
    isFiscal: /\b(?:fiscal|fy)/i.test(text),
  };
}

/** Whether a figure that is given for `stated` cannot be the one for `claimed`. */
export function clashes(claimed: Period, stated: Period): boolean {
  if (claimed.months && stated.months && claimed.months !== stated.months) return true;
  if (claimed.month && stated.month && claimed.month !== stated.month) return true;
  if (claimed.years.length === 0 || stated.years.length === 0) return false;
  return !namesOfYears(claimed, stated).some((year) => claimed.years.includes(year));
}

export function isSamePeriod(claimed: Period, stated: Period): boolean {
  return !clashes(claimed, stated) && claimed.years.some((year) => stated.years.includes(year));
}

/** A year that ends in January may go by the year before, and a quarter by the fiscal year that ends next. */
function namesOfYears(claimed: Period, { years, month }: Period): number[] {
  if (!month || claimed.month) return years;
  if (month <= FEBRUARY) return years.flatMap((year) => [year, year - 1]);
  return claimed.isFiscal && claimed.months !== 12 ? years.flatMap((year) => [year, year + 1]) : years;
}

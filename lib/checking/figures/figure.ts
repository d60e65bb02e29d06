import type { Span } from "../quote.js";
import type { Unit } from "./units.js";

export type Bound = "exactly" | "about" | "at least" | "at most";

/** A number, a measure, or one part of a date. */
export interface Figure extends Span {
  kind: "count" | "ordinal" | "measure" | "year" | "month" | "day";
  /** Its possible values, the likeliest first. */
  values: number[];
  /** It stands for any value that is within half of this. */
  step: number;
  /** What a word such as "million" multiplied it by. */
  scale: number;
  bound: Bound;
  unit?: Unit;
}

/** How far a value that is given with "about" may be off. */
const ABOUT = 0.1;
const ABOUT_YEARS = 2;

export function plainFigure(kind: Figure["kind"], values: number[], { start, end }: Span): Figure {
  return { kind, values, start, end, step: 0, scale: 1, bound: "exactly" };
}

export function isDate({ kind }: Figure): boolean {
  return kind === "year" || kind === "month" || kind === "day";
}

export function isPercent({ unit }: Figure): boolean {
  return unit?.dimension === "share";
}

/** The figure's value in the base unit of its dimension. */
export function amountOf({ values: [value = 0], unit }: Figure): number {
  return value * (unit?.size ?? 1);
}

export function times<Scaled extends Pick<Figure, "values" | "step">>(
  figure: Scaled,
  factor: number,
): Scaled {
  return {
    ...figure,
    values: figure.values.map((value) => value * factor),
    step: figure.step * Math.abs(factor),
  };
}

/** Whether two figures could answer the same question, so that different values are at odds. */
export function comparable(a: Figure, b: Figure): boolean {
  return a.kind === b.kind && a.unit?.dimension === b.unit?.dimension;
}

/** Whether a source that gives `stated` bears out `claimed`. */
export function agrees(claimed: Figure, stated: Figure): boolean {
  const bounds = [claimed.bound, stated.bound];
  if (bounds.includes("at least") && bounds.includes("at most")) return false;
  if (claimed.kind !== stated.kind && (isDate(claimed) || isDate(stated))) {
    // A count of 2000 reads as a year.
    return (
      [claimed, stated].every(({ kind }) => kind === "year" || kind === "count") &&
      sameNumber(claimed, stated)
    );
  }
  const [own, other] = [claimed.unit, stated.unit];
  if (own && other && own.system !== other.system) {
    // "Pounds" are money too.
    const systems = `${own.system} ${other.system}`;
    return systems.includes("mass") && systems.includes("£") && sameNumber(claimed, stated);
  }
  // Either may have left its unit to a heading.
  const ratio = own && other ? other.size / own.size : 1;
  return claimed.values.some((value) => stated.values.some((given) => covers(claimed, value, given * ratio)));
}

export function sameNumber(a: Figure, b: Figure): boolean {
  return a.values.some((value) => b.values.some((other) => isWithin(0, value, other)));
}

export function isWithin(margin: number, a: number, b: number): boolean {
  return Math.abs(a - b) <= margin + Math.abs(a) * 1e-12;
}

export function significantDigits(value: number): number {
  return Number(Math.abs(value).toPrecision(12))
    .toExponential()
    .replace(/\.|e.*/g, "").length;
}

function covers({ kind, bound, step, scale, unit }: Figure, claimed: number, stated: number): boolean {
  if (isWithin(0, claimed, stated)) return true;
  if (bound === "at least" && stated > claimed) return true;
  if (bound === "at most" && stated < claimed) return true;
  if (bound === "about" && kind === "year") return isWithin(ABOUT_YEARS, claimed, stated);
  // Rounding drops digits: "about 397" is no way to say 390.
  const digits = significantDigits(claimed);
  const lastDigit = 10 ** (Math.floor(Math.log10(Math.abs(claimed))) - digits + 1);
  const margin = Math.min(Math.abs(stated) * ABOUT, lastDigit);
  if (bound === "about" && digits < significantDigits(stated) && isWithin(margin, claimed, stated))
    return true;
  // A bare 3.1 may be a version, which 3.14 does not round to.
  const mayRound = unit || scale > 1 || bound === "about" || Math.abs(claimed) >= 100;
  return Boolean(mayRound) && isWithin(step / 2, claimed, stated);
}

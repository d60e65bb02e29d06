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
  bound: Bound;
  unit?: Unit;
}

/** How far a value that is given with "about" may be off. */
const ABOUT = 0.1;
const ABOUT_YEARS = 2;

export function plainFigure(kind: Figure["kind"], values: number[], { start, end }: Span): Figure {
  return { kind, values, start, end, step: 0, bound: "exactly" };
}

/** Whether two figures could answer the same question, so that different values are at odds. */
export function comparable(a: Figure, b: Figure): boolean {
  return a.kind === b.kind && a.unit?.dimension === b.unit?.dimension;
}

/** Whether a source that gives `stated` bears out `claimed`. */
export function agrees(claimed: Figure, stated: Figure): boolean {
  const bounds = [claimed.bound, stated.bound];
  if (bounds.includes("at least") && bounds.includes("at most")) return false;
  if (comparable(claimed, stated) && claimed.unit?.system === stated.unit?.system) {
    const ratio = (stated.unit?.size ?? 1) / (claimed.unit?.size ?? 1);
    return claimed.values.some((value) =>
      stated.values.some((other) => covers(claimed, value, other * ratio)),
    );
  }
  return mayBeSameKind(claimed, stated) && sameNumber(claimed, stated);
}

export function sameNumber(a: Figure, b: Figure): boolean {
  return a.values.some((value) =>
    b.values.some((other) => Math.abs(value - other) <= Math.abs(value) * 1e-12),
  );
}

function mayBeSameKind(a: Figure, b: Figure): boolean {
  if (a.kind === "month" || b.kind === "month") return false;
  // A table may keep the unit in its heading.
  if (!a.unit || !b.unit) return true;
  const systems = [a.unit.system, b.unit.system];
  // "Pounds" are money too.
  return systems.includes("mass") && systems.some((system) => system.includes("£"));
}

function covers({ kind, bound, step }: Figure, claimed: number, stated: number): boolean {
  const distance = Math.abs(claimed - stated);
  if (distance <= Math.abs(claimed) * 1e-12) return true;
  if (bound === "at least") return stated > claimed;
  if (bound === "at most") return stated < claimed;
  if (bound === "about" && kind === "year") return distance <= ABOUT_YEARS;
  // Rounding drops digits: "about 397" is no way to say 390.
  const isRounder = significantDigits(claimed) < significantDigits(stated);
  if (bound === "about" && isRounder && distance <= Math.abs(stated) * ABOUT) return true;
  return distance <= step / 2 && distance <= Math.abs(stated) * ABOUT;
}

function significantDigits(value: number): number {
  return Number(Math.abs(value).toPrecision(12))
    .toExponential()
    .replace(/\.|e.*/g, "").length;
}

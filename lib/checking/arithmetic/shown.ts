import { amountOf, isPercent, isWithin, significantDigits, times } from "../figures/figure.js";
import { periodOf } from "../figures/period.js";
import type { Basis, Check } from "../findings.js";
import { findFigure } from "../stated/find.js";
import type { Mention } from "../statement.js";
import { type Expression, evaluate, operandsOf, stepsOf, type Working } from "./expression.js";
import { computed, findResult, roundsTo } from "./results.js";

/** A sum whose inputs are all in the evidence. */
export interface Sum {
  inputs: Basis[];
  /** What it comes to, in the terms of a figure that is given as its result. The likeliest reading is first. */
  amountsFor(result: Mention): number[];
  steps: number[];
}

/** What formulas bring along: a count to average over, percent, and the days or weeks of a year. */
const CONSTANTS = [52, 100, 360, 365, 1e3, 1e6];
const SCALES = [1, 1e3, 1e6, 1e9];
const LARGEST_COUNT = 12;
const RECENT_FIGURES = 12;
/** A long quotient that is off by no more than this share has only its last digits wrong. */
const SLIP = { digits: 4, share: 0.002 };

export function isConstant({ figure }: Mention): boolean {
  const amount = amountOf(figure);
  if (isPercent(figure)) return amount === 100;
  return (
    !figure.unit &&
    (CONSTANTS.includes(amount) || (Number.isInteger(amount) && amount > 0 && amount <= LARGEST_COUNT))
  );
}

/** The sum, or else the first of its inputs that neither the evidence nor an earlier step gives. */
export function sumOf(expression: Expression, check: Check, known: readonly Basis[]): Sum | Mention {
  const operands = operandsOf(expression);
  const inputs = new Map<Mention, Basis>();
  for (const operand of operands.filter((each) => !isConstant(each))) {
    // The year and the words of a sum are its result's, and not its inputs'.
    const bare = { ...operand, period: periodOf("", []), hasOwnPeriod: false, before: "", after: "" };
    const repeated = known.findLast(({ mention, resultFor }) => mention.text === operand.text && !resultFor);
    const basis =
      repeated ??
      findResult(bare, known, { midway: true }) ??
      findInput(bare, check) ??
      workedOut(bare, known);
    if (basis) inputs.set(operand, { ...basis, mention: operand, doubt: undefined, resultFor: undefined });
    else if (
      !known.some(
        ({ mention, amount }) => isPercent(mention.figure) && roundsTo(amount / 100, operand.figure),
      )
    )
      return operand;
  }

  // People round along the way, and leave out scales and percent signs, so a sum has several fair readings.
  const share = ({ figure }: Mention): number => (isPercent(figure) ? 100 : 1);
  const asWritten = (operand: Mention): number => amountOf(operand.figure) / share(operand);
  const atFaceValue = (operand: Mention): number => asWritten(operand) / operand.figure.scale;
  const unrounded = (operand: Mention): number => {
    const amount = inputs.get(operand)?.amount ?? amountOf(operand.figure);
    return ((isBracketed(operand) ? 1 : Math.sign(amount * asWritten(operand))) * amount) / share(operand);
  };
  const scales = new Set(operands.map(({ figure }) => figure.scale).filter((scale) => scale > 1));
  const isHundredfold = operands.some(({ figure }) => !figure.unit && amountOf(figure) === 100);
  // "32.5 - 31.4 = 1.1 points" leaves the percent sign to its result.
  const isInPoints =
    stepsOf(expression).every((step) => "operator" in step && "+-".includes(step.operator)) &&
    operands.every(({ figure }) => !isPercent(figure)) &&
    operands.some(({ figure }) => Math.abs(amountOf(figure)) > 1);
  const isOfPercentages = operands.some(
    ({ figure }) =>
      isPercent(figure) ||
      known.some(({ mention }) => isPercent(mention.figure) && amountOf(mention.figure) === amountOf(figure)),
  );
  const readings = [asWritten, unrounded, ...(scales.size === 1 ? [atFaceValue] : [])];
  return {
    inputs: [...inputs.values()],
    steps: stepsOf(expression).flatMap((step) => readings.map((reading) => evaluate(step, reading))),
    amountsFor(result) {
      const { figure } = result;
      const percent = isPercent(figure) && !isHundredfold && !isInPoints ? 100 : 1;
      const [written = 0, exact = 0] = readings.map((reading) => evaluate(expression, reading) * percent);
      // "5,121 + 7,491 = 12,612 million" leaves the scale to its result, and "5,000 thousand / 1,000" changes it.
      const isRescaled =
        scales.size === 0 || figure.scale === 1 || operands.some(({ text }) => /^1,?000$/.test(text));
      const face =
        evaluate(expression, atFaceValue) *
        percent *
        (isPercent(figure) ? 1 : figure.scale * (figure.unit?.size ?? 1));
      const amounts = [
        ...(isRescaled && scales.size <= 1 ? [face] : []),
        written,
        exact,
        ...(figure.scale === 1 && !isPercent(figure) ? [exact / 1e3, exact / 1e6] : []),
        ...(isOfPercentages ? [written * (isPercent(figure) ? 0.01 : 100)] : []),
      ];
      const givesSize =
        isBracketed(result) || /\b(?:decreas|declin|drop|loss|negative|outflow)/i.test(check.claim.text);
      return amounts
        .flatMap((amount) => (givesSize && amountOf(figure) > 0 ? Math.abs(amount) : amount))
        .filter(Number.isFinite);
    },
  };
}

/** The figures of a working that code's own calculation bears out, or the first that it does not. */
export function checkWorking(
  { sides, text }: Working,
  check: Check,
  known: readonly Basis[],
): { found: Basis[]; wrong?: Basis; missing?: Mention } {
  const found: Basis[] = [];
  const sums: Sum[] = [];
  let open: Basis | undefined;
  for (const side of sides) {
    if ("operator" in side) {
      const sum = sumOf(side, check, [...known, ...(open ? [open] : [])]);
      const [lead] = operandsOf(side) as [Mention];
      if (!("inputs" in sum)) return { found, missing: sum };
      sums.push(sum);
      const inputs = sums[0]?.inputs ?? [];
      if (inputs.length === 0) return { found, missing: lead };
      if (sums.length === 1) found.push(...inputs);
      // A side that only restates the one before may be rounded, and its result follows the rounding.
      const resultFor = (result: Mention): Basis | undefined =>
        resultOf(result, sums, text, /[/]|\*\*/.test(text));
      const steps = sums.flatMap((each) => each.steps);
      open = {
        mention: lead,
        amount: steps[0] ?? 0,
        excerpts: inputs.flatMap(({ excerpts }) => excerpts),
        calculation: text,
        steps,
        resultFor,
      };
      continue;
    }
    const result = open?.resultFor?.(side);
    if (!result) return { found, missing: side };
    if (!roundsTo(result.amount, side.figure)) return { found, wrong: result };
    found.push({ ...result, steps: open?.steps });
  }
  // With no result yet, the next line may give it.
  return { found: open && "operator" in (sides.at(-1) ?? {}) ? [...found, open] : found };
}

/** The reading that gives `result`, or else the likeliest. */
function resultOf(
  result: Mention,
  sums: readonly Sum[],
  text: string,
  isQuotient: boolean,
): Basis | undefined {
  const claimed = amountOf(result.figure);
  const amounts = sums.flatMap((sum) => sum.amountsFor(result));
  const maySlip = isQuotient && significantDigits(claimed) >= SLIP.digits;
  const right = amounts.find((amount) => roundsTo(amount, result.figure));
  const near = amounts.find((amount) => maySlip && isWithin(Math.abs(amount) * SLIP.share, claimed, amount));
  const amount = right ?? near ?? amounts[0];
  if (amount === undefined) return undefined;
  const basis = computed(result, amount, text, sums[0]?.inputs ?? []);
  if (right !== undefined || near === undefined) return basis;
  // A slip is no reason for an accusation, and later steps go on from the figure as written.
  return { ...basis, amount: claimed, doubt: `The last digits are off: ${basis.calculation}.` };
}

/** Working leaves out the scale that prose gives: 218.1 stands for "$218.1 million". */
function findInput(operand: Mention, check: Check): Basis | undefined {
  for (const scale of operand.figure.scale === 1 ? SCALES : [1]) {
    const { stated } = findFigure({ ...operand, figure: times(operand.figure, scale) }, check);
    if (stated && (scale === 1 || stated.value.figure.scale === scale)) return stated;
  }
  return undefined;
}

/** An input that the writer added or subtracted in passing, from two figures just given. */
function workedOut(operand: Mention, known: readonly Basis[]): Basis | undefined {
  const recent = significantDigits(amountOf(operand.figure)) < 3 ? [] : known.slice(-RECENT_FIGURES);
  return recent
    .flatMap((a) =>
      recent.flatMap((b) =>
        [a.amount - b.amount, a.amount + b.amount].map((amount) => ({
          mention: operand,
          amount,
          excerpts: [...a.excerpts, ...b.excerpts],
        })),
      ),
    )
    .find(({ amount }) => roundsTo(amount, operand.figure));
}

/** "(112)" may be a negative figure, as its table prints it. */
function isBracketed({ before, after }: Mention): boolean {
  return /\(\p{Sc}?$/u.test(before) && after.startsWith(")");
}

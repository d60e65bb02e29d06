import { amountOf, isPercent, times } from "../figures/figure.js";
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
  amountsFor(result: Mention): [number, ...number[]];
  steps: number[];
}

/** What formulas bring along: a count to average over, percent, and the days or weeks of a year. */
const CONSTANTS = [52, 100, 360, 365, 1e3, 1e6];
const SCALES = [1, 1e3, 1e6, 1e9];
const LARGEST_COUNT = 12;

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
  const inputs: Basis[] = [];
  for (const operand of operands) {
    // The year and the words of a sum are its result's, and not its inputs'.
    const bare = { ...operand, period: periodOf("", []), hasOwnPeriod: false, before: "", after: "" };
    const repeated = known.findLast(({ mention }) => mention.text === operand.text && !isConstant(operand));
    const basis = isConstant(operand)
      ? undefined
      : (repeated ?? findResult(bare, known, { midway: true }) ?? findInput(bare, check));
    if (basis) inputs.push({ ...basis, mention: operand, doubt: undefined });
    else if (!isConstant(operand) && !isFraction(operand, known)) return operand;
  }

  const isHundredfold = operands.some(({ figure }) => !figure.unit && amountOf(figure) === 100);
  // "32.5 - 31.4 = 1.1 points" leaves the percent sign to its result.
  const isInPoints =
    stepsOf(expression).every((step) => "operator" in step && "+-".includes(step.operator)) &&
    operands.every(({ figure }) => !isPercent(figure)) &&
    operands.some(({ figure }) => Math.abs(amountOf(figure)) > 1);
  const scales = new Set(operands.map(({ figure }) => figure.scale).filter((scale) => scale > 1));
  const share = ({ figure }: Mention): number => (isPercent(figure) ? 100 : 1);
  const asWritten = (operand: Mention): number => amountOf(operand.figure) / share(operand);
  const atFaceValue = (operand: Mention): number => asWritten(operand) / operand.figure.scale;
  const unrounded = (operand: Mention): number => {
    const input = inputs.find(({ mention }) => mention === operand);
    if (!input) return asWritten(operand);
    const sign = Math.sign(isBracketed(operand) ? input.amount : asWritten(operand));
    return (sign * Math.abs(input.amount)) / share(operand);
  };
  const tableScale =
    Math.round(Math.abs((inputs[0]?.amount ?? 1) / (inputs[0] ? amountOf(inputs[0].mention.figure) : 1))) ||
    1;
  const readings = [asWritten, unrounded, ...(scales.size === 1 ? [atFaceValue] : [])];
  return {
    inputs,
    steps: stepsOf(expression).flatMap((step) => readings.map((reading) => evaluate(step, reading))),
    amountsFor(result) {
      const { figure } = result;
      const percent = isPercent(figure) && !isHundredfold && !isInPoints ? 100 : 1;
      const [written = 0, exact = 0] = readings.map((reading) => evaluate(expression, reading) * percent);
      // "5,121 + 7,491 = 12,612 million" leaves the scale to its result, and "5,000 thousand / 1,000" changes it.
      const isRescaled =
        scales.size === 0 || figure.scale === 1 || operands.some(({ text }) => /^1,?000$/.test(text));
      const size = isPercent(figure) ? 1 : figure.scale * (figure.unit?.size ?? 1);
      const face = evaluate(expression, atFaceValue) * percent * size;
      const asPrinted =
        (isBracketed(result) ? Math.abs(exact) : exact) / (figure.scale === 1 ? tableScale : 1);
      return isRescaled && scales.size <= 1 ? [face, written, exact, asPrinted] : [written, exact];
    },
  };
}

/** Working leaves out the scale that prose gives: 218.1 stands for "$218.1 million". */
function findInput(operand: Mention, check: Check): Basis | undefined {
  for (const scale of operand.figure.scale === 1 ? SCALES : [1]) {
    const { stated } = findFigure({ ...operand, figure: times(operand.figure, scale) }, check);
    if (stated && (scale === 1 || stated.value.figure.scale === scale)) return stated;
  }
  return undefined;
}

/** The figures of a working that code's own calculation bears out, or the first that it does not. */
export function checkWorking(
  { sides: [first, ...later], text }: Working,
  check: Check,
  known: readonly Basis[],
): { found: Basis[]; wrong?: Basis; missing?: Mention } {
  const sum = sumOf(first, check, known);
  if (!("inputs" in sum)) return { found: [], missing: sum };
  const { inputs, steps, amountsFor } = sum;
  const [lead] = operandsOf(first) as [Mention];
  if (inputs.length === 0) return { found: [], missing: lead };
  // With no result yet, the next line may give it.
  const [amount = 0] = steps;
  const open: Basis = { ...computed(lead, amount, text, inputs), calculation: text, steps };
  const found = [...inputs];
  for (const side of later) {
    if ("operator" in side) {
      const next = checkWorking({ sides: [side], text }, check, [...known, open]);
      if (next.missing) return next;
      continue;
    }
    const amounts = amountsFor(side);
    const isRight = (each: number): boolean => roundsTo(each, side.figure);
    const result = computed(side, amounts.find(isRight) ?? amounts[0], text, inputs);
    if (!Number.isFinite(result.amount)) return { found, missing: side };
    if (!amounts.some(isRight)) return { found, wrong: result };
    found.push({ ...result, steps });
  }
  return { found: found.length > inputs.length ? found : [...found, { ...open, isOpen: true }] };
}

/** "(112)" may be a negative figure, as its table prints it. */
function isBracketed({ before, after }: Mention): boolean {
  return /\(\p{Sc}?$/u.test(before) && after.startsWith(")");
}

/** 0.9 for a known 90%. */
function isFraction({ figure }: Mention, known: readonly Basis[]): boolean {
  return known.some(({ mention, amount }) => isPercent(mention.figure) && roundsTo(amount / 100, figure));
}

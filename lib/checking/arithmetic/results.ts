import { amountOf, type Figure, isPercent, isWithin, significantDigits } from "../figures/figure.js";
import { clashes } from "../figures/period.js";
import { type Basis, contradictedBy, type Judgement } from "../findings.js";
import type { Mention } from "../statement.js";

/** From so many digits on, a last digit that is cut off and not rounded is no error. */
const MAY_TRUNCATE = 3;
const ABOUT = 0.05;

/** Whether `figure` is `amount`, to the digits that it gives. */
export function roundsTo(amount: number, figure: Figure): boolean {
  const [claimed, step] = [amountOf(figure), figure.step * (figure.unit?.size ?? 1)];
  if (isWithin(step / 2, claimed, amount)) return true;
  const digits = significantDigits(claimed);
  const beyond = (amount - claimed) * Math.sign(claimed);
  if (digits >= MAY_TRUNCATE && beyond > 0 && beyond < step * (1 - 1e-9)) return true;
  // The zeros of "486,000" hold places, and claim nothing.
  const isRound = figure.scale === 1 && claimed % 1_000 === 0;
  if (digits >= MAY_TRUNCATE && isRound && Number(amount.toPrecision(digits)) === claimed) return true;
  if (figure.bound === "exactly") return false;
  const isRightSide =
    figure.bound === "about" ? digits < MAY_TRUNCATE : (figure.bound === "at least") === amount > claimed;
  return (
    isRightSide &&
    isWithin(Math.abs(amount) * (figure.bound === "about" ? ABOUT : 2 * ABOUT), claimed, amount)
  );
}

/** `amount`, written as the claim writes its own figure. */
export function writtenLike({ text, figure }: Mention, amount: number): string {
  const decimals = Math.min(8, Math.max(0, Math.round(-Math.log10((figure.step || 1) / figure.scale))));
  const shown = amount / figure.scale / (figure.unit?.size ?? 1);
  const number = Math.abs(shown).toLocaleString("en", {
    maximumFractionDigits: Math.abs(shown) < 10 ? Math.max(1, decimals) : decimals,
  });
  // A figure in words keeps its scale and its unit.
  const inWords = new RegExp(
    `^.*?(?=(?: \\S+){${Number(figure.scale >= 1e3) + Number(Boolean(figure.unit))}}$)`,
  );
  const written = text.replace(/^[-−]/, "").replace(/\d/.test(text) ? /\d(?:[\d,.]*\d)?/ : inWords, number);
  return (shown < 0 ? "-" : "") + written;
}

/** An earlier step's result that this figure repeats. `midway` admits the results on the way to it. */
export function findResult(
  mention: Mention,
  known: readonly Basis[],
  { midway = false } = {},
): Basis | undefined {
  const { figure } = mention;
  for (const basis of known.toReversed()) {
    if (
      !basis.calculation ||
      (!midway && mention.hasOwnPeriod && clashes(mention.period, basis.mention.period))
    )
      continue;
    const result = midway ? undefined : basis.resultFor?.(mention);
    if (result && roundsTo(result.amount, figure)) return result;
    const amounts = [basis.amount, ...(midway ? (basis.steps ?? []) : [])];
    const scale = figure.scale === 1 && !isPercent(figure) ? basis.mention.figure.scale : 1;
    const percent = isPercent(figure) && !basis.mention.figure.unit ? 100 : 1;
    const amount = amounts
      .flatMap((each) => [each, -each, each / scale, each * percent])
      .find((each) => roundsTo(each, figure));
    if (amount !== undefined) return { ...basis, mention, amount, doubt: undefined, resultFor: undefined };
  }
  return undefined;
}

export function computed(mention: Mention, amount: number, working: string, inputs: readonly Basis[]): Basis {
  const calculation = `${working} = ${writtenLike(mention, amount)}`;
  return { mention, amount, calculation, excerpts: inputs.flatMap(({ excerpts }) => excerpts) };
}

export function miscalculated({ mention, amount, calculation, excerpts }: Basis): Judgement {
  const note = `The source's figures give ${writtenLike(mention, amount)}, not ${mention.text}.`;
  return contradictedBy(excerpts, { note, calculation, figure: mention.text });
}

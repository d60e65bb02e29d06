import { amountOf, isDate, isPercent, significantDigits } from "../figures/figure.js";
import type { Basis, Check } from "../findings.js";
import { isCell } from "../stated/match.js";
import { isSmallCount, type Mention, readStatement } from "../statement.js";
import { namesWholeRow } from "../tables/labels.js";
import { workingsIn } from "./expression.js";
import { changeBetween, derive, isChange } from "./implied.js";
import { computed, roundsTo } from "./results.js";
import { sumOf } from "./shown.js";

/**
 * For a figure that comes with no working: the working that gives it, or else the one that should have.
 * `own` are the claim's other figures, and `calculation` is a model's working.
 */
export function calculate(
  mention: Mention,
  own: Basis[],
  check: Check,
  calculation: string,
): Basis | undefined {
  const { claim } = check;
  const previous = check.earlier.findLast(({ length }) => length > 0) ?? [];
  const proposed = byModel(mention, own, check, calculation);
  const right =
    proposed.find(({ amount }) => roundsTo(amount, mention.figure)) ?? derive(mention, claim, own);
  if (right) return right;
  // Some pair of a table's figures gives almost any single digit.
  const isTelling =
    isChange(mention) || !isPercent(mention.figure) || significantDigits(amountOf(mention.figure)) > 1;
  const pools = isTelling ? [[...own, ...previous], inputsIn(mention, check)] : [];
  const other =
    changeBetween(mention, own) ?? pools.map((inputs) => derive(mention, claim, inputs)).find(Boolean);
  if (other || (isSmallCount(mention) && !mention.figure.unit)) return other;

  if (/^(?:this|that)\b/i.test(claim.text) && changeBetween(mention, previous))
    return changeBetween(mention, previous);
  const open = previous.find(({ resultFor }) => resultFor);
  const labelOf = (text = ""): string => text.split(/[=≈]/)[0]?.trim() ?? "";
  const goesOn =
    /[=≈] ?[-−]?\p{Sc}?$/u.test(mention.before) &&
    ["", labelOf(open?.claim?.text)].includes(labelOf(claim.text));
  if (open && goesOn) return open.resultFor?.(mention);
  // A model's working can be held against a figure only if there is no other that it may be for.
  const unexplained = claim.mentions.filter(
    (each) => !isDate(each.figure) && !isSmallCount(each) && !own.some((basis) => basis.mention === each),
  );
  return unexplained.every((each) => each === mention) && !calculation.includes(";")
    ? proposed[0]
    : undefined;
}

function byModel(mention: Mention, own: Basis[], check: Check, calculation: string): Basis[] {
  const workings = calculation.split(";").flatMap((each) => workingsIn(readStatement(`= ${each}`, "en")));
  return workings.flatMap(({ sides: [first], text }) => {
    const sum = sumOf(first, check, [...check.earlier.flat(), ...own]);
    if (!("inputs" in sum) || sum.inputs.length === 0) return [];
    // A fall is given by its size.
    const amounts = sum
      .amountsFor(mention)
      .map((amount) => (amountOf(mention.figure) < 0 ? -1 : 1) * Math.abs(amount));
    return amounts.map((amount) => computed(mention, amount, text, sum.inputs));
  });
}

/** The figures of a model's quotes, and of the rows that the claim names. With no model, prose gives only years. */
function inputsIn({ figure }: Mention, { quoted, values, terms, hasModelSupport }: Check): Basis[] {
  const takesYears = !figure.unit || figure.unit.dimension === "time";
  // A margin is a share of revenue.
  const said = terms.has("margin") ? [...terms, "revenu", "incom"] : [...terms];
  const named = values.filter((value) => isCell(value) && namesWholeRow(said, value));
  const inQuotes = values.filter(
    (value) =>
      quoted.includes(value.excerpt) &&
      (isDate(value.figure) && !isCell(value) ? takesYears && value.figure.kind === "year" : hasModelSupport),
  );
  return [...new Set([...inQuotes, ...named])].map((value) => ({
    mention: value,
    amount: amountOf(value.figure),
    excerpts: [value.excerpt],
  }));
}

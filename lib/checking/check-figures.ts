import { shareIn } from "../text/words.js";
import { operandsOf, workingsIn } from "./arithmetic/expression.js";
import { changeBetween, derive, isChange, wrongComparison } from "./arithmetic/implied.js";
import { computed, findResult, miscalculated, roundsTo } from "./arithmetic/results.js";
import { checkWorking, isConstant, sumOf } from "./arithmetic/shown.js";
import { amountOf, isDate } from "./figures/figure.js";
import { type Ground, type Hearing, type Judgement, unsupported } from "./findings.js";
import { findRival, findStated, isCell } from "./stated.js";
import { type Mention, readStatement } from "./statement.js";

export interface FigureFindings {
  grounds: Ground[];
  /** What code can prove wrong or missing. */
  fault?: Judgement;
  /** What it can only wonder at. */
  doubt?: string;
}

/** A reader can count to this, and a source can give it in words that are not known here. */
const COUNTABLE = 10;
const MOST_FIGURES = 80;

/** Each figure and date of a claim must be in the evidence, or follow from it. `calculation` is a model's working. */
export function checkFigures(hearing: Hearing, calculation?: string | null): FigureFindings {
  const { claim, earlier } = hearing;
  if (claim.mentions.length > MOST_FIGURES)
    return { grounds: [], fault: unsupported("There are too many figures to compare: split the claim.") };
  const grounds: Ground[] = [];
  const known = (): Ground[] => [...earlier.flat(), ...grounds];
  const worked = new Set<Mention>();
  for (const working of workingsIn(claim)) {
    const { grounds: found, wrong, missing } = checkWorking(working, hearing, known());
    if (wrong) return { grounds, fault: miscalculated(wrong) };
    if (missing) return { grounds, fault: notGiven(missing) };
    grounds.push(...found);
    for (const operand of working.sides.flatMap(operandsOf)) worked.add(operand);
  }

  const isInFormula = (mention: Mention): boolean =>
    isConstant(mention) && /(?:[*×/÷]|\b(?:divid|multipl)\w+ (?:\w+ )?by) ?$/.test(mention.before);
  const open = claim.mentions.filter((mention) => !worked.has(mention) && !isInFormula(mention));
  const stated = new Map(open.map((mention) => [mention, findStated(mention, hearing)]));
  const given = open.flatMap((mention) =>
    isChange(mention) ? [] : (stated.get(mention) ?? findResult(mention, known()) ?? []),
  );
  const faults: Judgement[] = [];
  let doubt: string | undefined;
  for (const mention of open) {
    const found = stated.get(mention);
    const others = [...grounds, ...given].filter((ground) => ground.mention !== mention);
    const isTold = found && (!isChange(mention) || !isCell(found.value));
    const repeated = isDate(mention.figure) ? undefined : findResult(mention, known());
    const result =
      repeated ??
      (isTold || isDate(mention.figure)
        ? undefined
        : calculate(mention, hearing, [...new Set(others)], calculation));
    const isRight = result && (result === repeated || roundsTo(result.amount, mention.figure));
    const isBeside =
      found && (isTold || others.some(({ excerpts }) => excerpts.includes(found.value.excerpt)));
    if (isRight) grounds.push(result);
    else if (result && !isBeside) faults.push(miscalculated(result));
    else {
      const rival = findRival(mention, hearing, found?.value);
      // Where the quote has the figure too, only the order of its words speaks against it.
      if (rival && found && hearing.isVouched && !rival.cell) doubt ??= rival.note;
      else if (rival) faults.push(rival);
      else if (!found && mayGoUnsaid(mention, hearing)) doubt ??= notGiven(mention).note;
      else if (!found && !goesWithoutSaying(mention, hearing)) faults.push(notGiven(mention));
      if (found) grounds.push(found);
      doubt ??= found?.note;
    }
  }
  const fault =
    faults.find(({ verdict }) => verdict === "contradicted") ?? wrongComparison(claim, grounds) ?? faults[0];
  return { grounds, fault, doubt };
}

/** The working that gives a figure; failing that, the one that should have. */
function calculate(
  mention: Mention,
  hearing: Hearing,
  own: Ground[],
  calculation?: string | null,
): Ground | undefined {
  const { claim, earlier, evidence, quoted, isVouched } = hearing;
  const previous = earlier.findLast(({ length }) => length > 0) ?? [];
  const inQuotes = evidence.values.flatMap((value) => {
    const isNamed =
      isVouched ||
      (isCell(value) ? shareIn(value.terms, hearing.terms) >= 0.5 : value.figure.kind === "year");
    const isInput =
      isCell(value) ||
      !isDate(value.figure) ||
      mention.figure.unit?.dimension === "time" ||
      !mention.figure.unit;
    return quoted.includes(value.excerpt) && isNamed && isInput
      ? { mention: value, amount: amountOf(value.figure), excerpts: [value.excerpt] }
      : [];
  });
  const proposed = workingsIn(
    readStatement(`= ${calculation?.replaceAll(";", " ; = ") ?? ""}`, "en"),
  ).flatMap(({ sides: [first], text }) => {
    const sum = sumOf(first, hearing, [...earlier.flat(), ...own]);
    if (!("inputs" in sum) || sum.inputs.length === 0) return [];
    const amounts = sum
      .amountsFor(mention)
      .map((amount) => Math.abs(amount) * (Math.sign(amountOf(mention.figure)) || 1));
    return amounts.filter(Number.isFinite).map((amount) => computed(mention, amount, text, sum.inputs));
  });
  const pending = previous.filter(({ isOpen }) => isOpen && /[=≈] ?[-−]?\p{Sc}?$/u.test(mention.before));
  const isOnlyResult =
    (mention.figure.unit || !mayGoUnsaid(mention, hearing)) &&
    !calculation?.includes(";") &&
    claim.mentions.every(
      (other) =>
        other === mention ||
        isDate(other.figure) ||
        mayGoUnsaid(other, hearing) ||
        own.some((ground) => ground.mention === other),
    );
  return (
    proposed.find(({ amount }) => roundsTo(amount, mention.figure)) ??
    derive(mention, claim, own) ??
    changeBetween(mention, own) ??
    derive(mention, claim, [...own, ...previous]) ??
    derive(mention, claim, inQuotes) ??
    (/^(?:this|that)\b/i.test(claim.text) ? changeBetween(mention, previous) : undefined) ??
    (isOnlyResult ? proposed[0] : undefined) ??
    pending.map(({ amount, calculation: working = "", ...rest }) =>
      computed(mention, amount, working, [{ ...rest, amount }]),
    )[0]
  );
}

/** A small count may be that of a list, and a fiscal year or a date after "as of" may be the document's own. */
function mayGoUnsaid({ figure, text, before }: Mention, { quoted, claim, evidence }: Hearing): boolean {
  const [value = 0] = figure.values;
  const isFiscal = /\b(?:fiscal (?:year )?|FY ?)$/i.test(before) || text.startsWith("FY");
  const years = evidence.values.flatMap((each) => (each.figure.kind === "year" ? each.figure.values : []));
  if (isDate(figure))
    return isFiscal
      ? years.length === 0 || years.some((year) => Math.abs(year - value) <= 1)
      : /\bas of (?:[\w,]+ ){0,2}$/i.test(before);
  const isSpelt = quoted.some(({ language, text }) => language !== claim.language && !/\d/.test(text));
  return (
    isSpelt ||
    (Math.abs(value) <= COUNTABLE &&
      (!/\d/.test(text) || figure.kind !== "measure") &&
      Number.isInteger(value))
  );
}

function goesWithoutSaying({ figure }: Mention, { evidence }: Hearing): boolean {
  return figure.kind === "year" && evidence.isInTitle(String(figure.values[0]));
}

function notGiven({ text, inAnswer: cell }: Mention): Judgement {
  return {
    ...unsupported(`The source does not give the figure ${text}.`),
    figure: text,
    ...(cell && { cell }),
  };
}

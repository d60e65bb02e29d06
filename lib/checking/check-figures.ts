import { shareIn } from "../text/words.js";
import { operandsOf, workingsIn } from "./arithmetic/expression.js";
import { directionOf, isChange, wrongComparison } from "./arithmetic/implied.js";
import { findResult, miscalculated, roundsTo } from "./arithmetic/results.js";
import { checkWorking, isConstant } from "./arithmetic/shown.js";
import { calculate } from "./arithmetic/unshown.js";
import { isDate } from "./figures/figure.js";
import { type Basis, type Check, type Judgement, unsupported } from "./findings.js";
import { contradictionOf } from "./stated/contradict.js";
import { type Found, findFigure } from "./stated/find.js";
import { isCell } from "./stated/match.js";
import { isFiscalYear, isSmallCount, type Mention, type Statement } from "./statement.js";

export interface FigureFindings {
  bases: Basis[];
  /** What code can prove wrong or missing. */
  fault?: Judgement;
  /** What it can only wonder at. */
  doubt?: string;
}

const MOST_FIGURES = 80;
const BEFORE_FACTOR = /(?:[*×/÷]|\b(?:divid|multipl)\w+ (?:\w+ )?by) ?$/;

/** Each figure and date of a claim must be in the evidence, or follow from it. `calculation` is a model's working. */
export function checkFigures(check: Check, calculation = ""): FigureFindings {
  const { claim } = check;
  if (claim.mentions.length > MOST_FIGURES)
    return { bases: [], fault: unsupported("There are too many figures to compare: split the claim.") };

  const known = check.earlier.flat();
  const bases: Basis[] = [];
  const workings = workingsIn(claim);
  for (const working of workings) {
    const { found, wrong, missing } = checkWorking(working, check, [...known, ...bases]);
    if (wrong) return { bases, fault: miscalculated(wrong) };
    if (missing) return { bases, fault: notGiven(missing) };
    bases.push(...found);
  }

  const related = known.filter((basis) => isAboutTheSame(claim, basis.claim ?? claim));
  const worked = workings.flatMap(({ sides }) => sides.flatMap(operandsOf));
  const rest = claim.mentions
    .filter(
      (mention) =>
        !worked.includes(mention) &&
        !(isConstant(mention) && (BEFORE_FACTOR.test(mention.before) || /^ ?[*×]/.test(mention.after))),
    )
    .map((mention) => ({ mention, ...findFigure(mention, check) }));
  const given = rest.flatMap(({ mention, stated }) =>
    isChange(mention) ? [] : (stated ?? findResult(mention, related) ?? []),
  );
  const findings = rest.map(({ mention, ...found }) => {
    const others = [...new Set([...bases, ...given])].filter((basis) => basis.mention !== mention);
    const repeated = isDate(mention.figure) ? undefined : findResult(mention, [...related, ...bases]);
    const finding = repeated
      ? { bases: [repeated] }
      : (asComputed(mention, found, others, check, calculation) ?? asStated(mention, found, check));
    bases.push(...finding.bases);
    return finding;
  });
  const faults = findings.flatMap(({ fault }) => fault ?? []);
  const fault =
    faults.find(({ verdict }) => verdict === "contradicted") ?? wrongComparison(claim, bases) ?? faults[0];
  return { bases, fault, doubt: findings.find(({ doubt }) => doubt)?.doubt };
}

/** A result may be repeated in other words, but not for another subject or the other way round. */
function isAboutTheSame(claim: Statement, earlier: Statement): boolean {
  const isLinked =
    claim.terms.size === 0 || earlier.terms.size === 0 || shareIn([...claim.terms], earlier.terms) > 0;
  const [own, other] = [claim, earlier].map(({ mentions }) =>
    directionOf(mentions.find(isChange)?.before ?? ""),
  );
  return isLinked && (own ?? 0) * (other ?? 0) >= 0;
}

function asComputed(
  mention: Mention,
  { stated, misplaced }: Found,
  others: Basis[],
  check: Check,
  calculation: string,
): FigureFindings | undefined {
  // A table has so many small numbers that a change is worked out even if one of them fits.
  if (
    isDate(mention.figure) ||
    (stated && !isCell(stated.value) && !others.some(({ excerpts }) => excerpts[0]?.cells.length)) ||
    ((stated || misplaced) && !isChange(mention))
  )
    return undefined;
  const result = calculate(mention, others, check, calculation);
  if (!result || roundsTo(result.amount, mention.figure)) return result && { bases: [result] };
  const isPrintedBeside = stated && others.some(({ excerpts }) => excerpts.includes(stated.value.excerpt));
  return isPrintedBeside || (stated && !stated.doubt)
    ? undefined
    : { bases: [], fault: miscalculated(result) };
}

function asStated(mention: Mention, found: Found, check: Check): FigureFindings {
  const { stated } = found;
  const fault = contradictionOf(mention, found, check);
  if (stated) {
    // Where the model's quote has the figure too, only the order of its words speaks against it.
    const isGuess = check.hasModelSupport && !fault?.cell;
    return isGuess
      ? { bases: [stated], doubt: fault?.note ?? stated.doubt }
      : { bases: [stated], fault, doubt: stated.doubt };
  }
  if (fault) return { bases: [], fault };
  if (mention.figure.kind === "year" && check.evidence.has(String(mention.figure.values[0])))
    return { bases: [] };
  return mayGoUnsaid(mention, check)
    ? { bases: [], doubt: notGiven(mention).note }
    : { bases: [], fault: notGiven(mention) };
}

/** A small count may be that of a list, and a fiscal year or a date after "as of" may be the document's own. */
function mayGoUnsaid(mention: Mention, { quoted, claim, values }: Check): boolean {
  const { figure, before } = mention;
  if (isFiscalYear(mention)) {
    const years = values.flatMap((value) => (value.figure.kind === "year" ? value.figure.values : []));
    return years.length === 0 || years.some((year) => Math.abs(year - (figure.values[0] ?? 0)) <= 1);
  }
  if (isDate(figure)) return /\bas of (?:[\w,]+ ){0,2}$/i.test(before);
  // Another language may spell a number in words that are not known here.
  return (
    isSmallCount(mention) ||
    quoted.some(({ language, text }) => language !== claim.language && !/\d/.test(text))
  );
}

function notGiven({ text, inAnswer: cell }: Mention): Judgement {
  return {
    ...unsupported(`The source does not give the figure ${text}.`),
    figure: text,
    ...(cell && { cell }),
  };
}

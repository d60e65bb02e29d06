import type { Verdict } from "../contract/validation.js";
import { termsOf } from "../text/terms.js";
import { checkFigures } from "./check-figures.js";
import { addedPoint, doubtAbout, flatDenial, unknownName } from "./doubts.js";
import type { Excerpt } from "./evidence.js";
import { isDate } from "./figures/figure.js";
import { type Check, contradictedBy, type Examined, supportedBy, unsupported } from "./findings.js";
import { type Located, locate } from "./quoted.js";
import { isSmallCount } from "./statement.js";

/** What a model says of a claim. None of it is trusted. */
export interface Opinion {
  verdict: Verdict | "remark";
  source: number | null;
  quote: string | null;
  moreQuotes?: { source: number; quote: string }[];
  calculation?: string | null;
}

const SOURCES_LACK =
  /\b(?:document|source|passage|release|report|filing)s? (?:\w+ )?(?:no|nothing|neither|not|never|do(?:es)?n['’]t)\b/i;

/** Code overrules a model only on what it can know, and never turns "unsupported" into support. `own` is its verdict without one. */
export function verifyOpinion(opinion: Opinion, check: Check, own: Examined): Examined {
  const { written, claim, evidence } = check;
  const quotes = [opinion, ...(opinion.moreQuotes ?? [])].flatMap(
    (quote) => locate(written, quote, evidence) ?? [],
  );
  const verified =
    opinion.verdict === "supported"
      ? verifySupport(quotes, opinion.calculation ?? "", check, own)
      : opinion.verdict === "contradicted"
        ? verifyObjection(quotes, check, own)
        : { bases: own.bases, judgement: unsupported() };
  if (
    !verified.judgement.calculation &&
    verified.judgement.verdict !== "supported" &&
    own.judgement.verdict === "contradicted"
  )
    return own;
  if (opinion.verdict !== "remark") return verified;
  const hasAmount = claim.mentions.some((mention) => !isDate(mention.figure) && !isSmallCount(mention));
  // To say what the sources lack, one must name what is not in them.
  const isStranger = unknownName(claim, evidence) && !SOURCES_LACK.test(claim.text);
  return hasAmount || isStranger ? own : { ...verified, isRemark: true };
}

function verifySupport(quotes: Located[], working: string, unread: Check, own: Examined): Examined {
  const quoted = excerptsOf(quotes);
  const isReal = quoted.length > 0 && quoted.every(({ stance }) => stance !== "disowned");
  // A model that misquotes may have imagined its evidence, so the allowance for paraphrase is withdrawn.
  const isWordForWord = own.judgement.verdict === "supported" && (own.likeness?.isWordForWord ?? true);
  if (isWordForWord && (!isReal || isOffTopic(unread, quoted)))
    return { bases: own.bases, judgement: own.judgement };

  const values = unread.evidence.valuesFor(unread.written, quoted);
  const check = isReal ? { ...unread, quoted, values, hasModelSupport: true } : unread;
  const { bases, fault, doubt } = checkFigures(check, working);
  const proven = check.verbatim ? undefined : (fault ?? flatDenial(check));
  if (proven) return { bases, judgement: proven };
  const calculation = bases.findLast((basis) => basis.calculation)?.calculation;
  if (!isReal && !calculation) {
    const note =
      quoted.length > 0
        ? "The source does not assert the words quoted."
        : "The model's quote is not in the sources.";
    return { bases, judgement: unsupported(note) };
  }

  const behindFigures = bases.flatMap(({ mention, excerpts }) => (isDate(mention.figure) ? [] : excerpts));
  const all = [
    ...(isReal ? quotes : []),
    ...behindFigures.filter((excerpt) => !isReal || !quoted.includes(excerpt)),
  ];
  return {
    bases,
    judgement: supportedBy(all, calculation ? { calculation } : {}),
    doubt: check.verbatim ? undefined : (doubt ?? (calculation ? undefined : doubtAboutWords(check))),
  };
}

function verifyObjection(quotes: Located[], check: Check, own: Examined): Examined {
  const quoted = excerptsOf(quotes);
  // An objection with an invented quote counts for nothing against the source's own words.
  if (quoted.length === 0 && check.verbatim) return own;
  const objects =
    quoted.some(({ stance }) => stance === "asserted") &&
    !isOffTopic(check, quoted) &&
    quoted.every((excerpt) => excerpt !== check.verbatim);
  return {
    bases: own.bases,
    judgement: objects
      ? contradictedBy(quotes)
      : unsupported("The model's quote does not contradict the claim."),
  };
}

function doubtAboutWords(check: Check): string | undefined {
  const { claim, quoted, evidence } = check;
  const [first] = quoted;
  if (!first || first.cells.length > 0 || first.language !== claim.language) return undefined;
  if (quoted.every(({ stance }) => stance === "asked")) return "The source only asks this.";
  if (isOffTopic(check, quoted)) return "The quote has none of the claim's words.";
  return doubtAbout(claim, evidence.read(first), evidence)?.note ?? addedPoint(claim, evidence);
}

/** A translation need share no word with its source. */
function isOffTopic({ claim: { text, language } }: Check, quoted: readonly Excerpt[]): boolean {
  const terms = termsOf(text, language);
  return quoted.every(
    (excerpt) => excerpt.language === language && !terms.some((term) => excerpt.terms.has(term)),
  );
}

function excerptsOf(quotes: readonly Located[]): Excerpt[] {
  return [...new Set(quotes.flatMap(({ excerpts }) => excerpts))];
}

import type { Verdict } from "../contract/validation.js";
import { termsOf } from "../text/terms.js";
import { checkFigures, type FigureFindings } from "./check-figures.js";
import { readClaim } from "./claim.js";
import { addedPoint, doubtAbout, isFlatDenial, isName } from "./doubts.js";
import type { Evidence, Excerpt } from "./evidence.js";
import type { ClaimToCheck } from "./extract.js";
import { isDate } from "./figures/figure.js";
import {
  contradictedBy,
  type Ground,
  type Hearing,
  type Judgement,
  type Quote,
  supportedBy,
  unsupported,
} from "./findings.js";
import { wordingOf } from "./quote.js";
import { locate } from "./quoted.js";
import { readStatement, type Statement } from "./statement.js";
import { type Likeness, weighWords } from "./wording.js";

/** What a model says of a claim. None of it is trusted. */
export interface Opinion {
  verdict: Verdict | "remark";
  source: number | null;
  quote: string | null;
  moreQuotes?: { source: number; quote: string }[];
  calculation?: string | null;
}

/** What code makes of a claim. */
export interface Finding {
  /** The verdict, unless the claim is read again. */
  judgement: Judgement;
  /** With a model's support: what it should look at in a second reading. */
  doubt?: string;
  /** Without a model: what the entailment model may decide on. */
  likeness?: Likeness;
  /** The model found no fact in it, and it has no figure and no name that the evidence lacks. */
  isRemark?: boolean;
}

/** The claims of one text, in order, since a later step of a calculation may use an earlier one's result. */
export function examine(
  claims: readonly ClaimToCheck[],
  evidence: Evidence,
  opinions: readonly (Opinion | null)[] = [],
): Finding[] {
  const earlier: Ground[][] = [];
  return claims.map((toCheck, index) => {
    const { text, under = "", follows = "", columns = "" } = toCheck;
    const quoted = evidence.bestFor(toCheck);
    const claim = readClaim(toCheck, quoted[0]?.language);
    const { terms } = readStatement(`${under} ${follows} ${columns} ${claim.text}`, claim.language);
    const hearing = { claim, terms, evidence, quoted, isVouched: false, earlier: [...earlier] };
    const opinion = opinions[index];
    const verbatim = evidence
      .matches(toCheck)
      .slice(0, 5)
      .find(
        ({ excerpt }) =>
          excerpt.stance === "asserted" && wordingOf(text) && wordingOf(excerpt.text) === wordingOf(text),
      )?.excerpt;
    const { grounds, ...finding } = opinion
      ? withOpinion(toCheck, opinion, hearing, verbatim)
      : byRules(toCheck, hearing, verbatim);
    earlier.push(grounds.filter(({ mention }) => !isDate(mention.figure)));
    return finding;
  });
}

type Examined = Finding & Pick<FigureFindings, "grounds">;

function byRules(toCheck: ClaimToCheck, hearing: Hearing, verbatim?: Excerpt): Examined {
  const figures = checkFigures(hearing);
  const { grounds, fault } = figures;
  // A row of the answer's table may have the source's cells under other headings.
  if (verbatim && !(toCheck.columns && fault)) return { grounds, judgement: supportedBy([verbatim]) };
  const judgement = fault ?? flatDenial(hearing);
  return judgement ? { grounds, judgement } : { grounds, ...weighWords(hearing, figures) };
}

/** Code can take a model's support away on what it knows for certain. It never overrules "unsupported" into support. */
function withOpinion(
  toCheck: ClaimToCheck,
  opinion: Opinion,
  unvouched: Hearing,
  verbatim?: Excerpt,
): Examined {
  const { claim, evidence } = unvouched;
  const quotes = [opinion, ...(opinion.moreQuotes ?? [])].flatMap(
    (quote) => locate(toCheck, quote, evidence) ?? [],
  );
  const quoted = [...new Set(quotes.flatMap(({ excerpts }) => excerpts))];
  const isAsserted = quoted.length > 0 && !quoted.some(({ stance }) => stance === "disowned");
  const own = byRules(toCheck, unvouched, verbatim);
  const { grounds } = own;
  const orProven = (judgement: Judgement): Examined => ({
    grounds,
    judgement: own.judgement.verdict === "contradicted" ? own.judgement : judgement,
  });

  if (opinion.verdict === "unsupported") return orProven(unsupported());
  if (opinion.verdict === "remark") {
    const hasFact =
      claim.mentions.some(({ figure }) => !isDate(figure) && figure.unit) ||
      claim.words
        .slice(1)
        .some(
          (word) =>
            word.term &&
            isName(word) &&
            /\p{Ll}$/u.test(word.text) &&
            !evidence.has(word.term) &&
            !/['’]s$/.test(word.text),
        );
    return hasFact || own.judgement.verdict === "contradicted"
      ? own
      : { ...orProven(unsupported()), isRemark: true };
  }
  if (opinion.verdict === "contradicted") {
    if (
      quoted.some(({ stance }) => stance === "asserted") &&
      !isOffTopic(claim, quoted) &&
      !quoted.some((excerpt) => excerpt === verbatim)
    )
      return orProven(contradictedBy(quotes));
    // An objection with an invented quote counts for nothing against the source's own words.
    return verbatim && !isAsserted
      ? own
      : orProven(unsupported("The model's quote does not contradict the claim."));
  }

  const hearing = isAsserted ? { ...unvouched, quoted, isVouched: true } : unvouched;
  const figures = checkFigures(hearing, opinion.calculation);
  const proven = figures.fault ?? flatDenial(hearing);
  if (proven && !(verbatim && !toCheck.columns))
    return {
      grounds: figures.grounds,
      judgement: proven.verdict === "contradicted" ? proven : orProven(proven).judgement,
    };
  const calculation = figures.grounds.findLast((ground) => ground.calculation)?.calculation;
  // A model that misquotes may have imagined its evidence, so the allowance for paraphrase is withdrawn.
  const isWordForWord = own.judgement.verdict === "supported" && (own.likeness?.isWordForWord ?? true);
  if (isWordForWord && (!isAsserted || isOffTopic(claim, quoted)))
    return { grounds, judgement: own.judgement };
  if (!isAsserted && !calculation)
    return orProven(
      unsupported(
        quoted.length > 0
          ? "The source does not assert the words quoted."
          : "The model's quote is not in the sources.",
      ),
    );
  const more: Quote[] = figures.grounds.flatMap(({ mention, excerpts }) =>
    isDate(mention.figure) ? [] : excerpts.filter((excerpt) => !quoted.includes(excerpt)),
  );
  const judgement = supportedBy([...(isAsserted ? quotes : []), ...more], calculation ? { calculation } : {});
  const doubt = verbatim ? undefined : (figures.doubt ?? (calculation ? undefined : doubtOf(hearing)));
  return { grounds: figures.grounds, judgement, ...(doubt && { doubt }) };
}

function flatDenial({ claim, quoted, evidence }: Hearing): Judgement | undefined {
  const denying = quoted.find((excerpt) => isFlatDenial(claim, evidence.read(excerpt)));
  return denying && contradictedBy([denying], { note: "The source says the opposite." });
}

function doubtOf({ claim, quoted, evidence }: Hearing): string | undefined {
  const [first] = quoted;
  if (!first || first.cells.length > 0 || first.language !== claim.language) return undefined;
  if (quoted.every(({ stance }) => stance === "asked")) return "The source only asks this.";
  const offTopic = isOffTopic(claim, quoted) ? "The quote has none of the claim's words." : undefined;
  return doubtAbout(claim, evidence.read(first), evidence)?.note ?? offTopic ?? addedPoint(claim, evidence);
}

/** A translation need share no word with its source. */
function isOffTopic({ text, language }: Statement, quoted: readonly Excerpt[]): boolean {
  const terms = termsOf(text, language);
  return quoted.every(
    (excerpt) => excerpt.language === language && !terms.some((term) => excerpt.terms.has(term)),
  );
}

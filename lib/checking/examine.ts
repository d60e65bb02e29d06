import { checkFigures } from "./check-figures.js";
import { readClaim } from "./claim.js";
import { flatDenial } from "./doubts.js";
import type { Evidence } from "./evidence.js";
import type { ClaimToCheck } from "./extract.js";
import { isDate } from "./figures/figure.js";
import { type Basis, type Check, type Examined, type Finding, supportedBy } from "./findings.js";
import { type Opinion, verifyOpinion } from "./opinion.js";
import { readStatement } from "./statement.js";
import { weighWords } from "./wording.js";

/** The claims of one text, in order, since a later step of a calculation may use an earlier one's result. */
export function examine(
  claims: readonly ClaimToCheck[],
  evidence: Evidence,
  opinions: readonly (Opinion | null)[] = [],
): Finding[] {
  const earlier: Basis[][] = [];
  return claims.map((written, index) => {
    const { under = "", follows = "", columns = "" } = written;
    const quoted = evidence.bestFor(written);
    const claim = readClaim(written, quoted[0]?.language);
    const { terms } = readStatement(`${under} ${follows} ${columns} ${claim.text}`, claim.language);
    const values = evidence.valuesFor(written, quoted);
    // A row of the answer's table may have a source's cells under other headings.
    const verbatim = columns && claim.mentions.length > 0 ? undefined : evidence.verbatim(written);
    const check: Check = {
      written,
      claim,
      terms,
      evidence,
      quoted,
      values,
      verbatim,
      earlier,
      hasModelSupport: false,
    };

    const own = byRules(check);
    const opinion = opinions[index];
    const { bases, ...finding } = opinion ? verifyOpinion(opinion, check, own) : own;
    earlier.push(
      bases.filter(({ mention }) => !isDate(mention.figure)).map((basis) => ({ ...basis, claim })),
    );
    return finding;
  });
}

function byRules(check: Check): Examined {
  const figures = checkFigures(check);
  const judgement = check.verbatim ? supportedBy([check.verbatim]) : (figures.fault ?? flatDenial(check));
  return { bases: figures.bases, ...(judgement ? { judgement } : weighWords(check, figures)) };
}

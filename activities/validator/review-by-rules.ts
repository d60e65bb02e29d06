import { phrasebook } from "../../lib/answers/phrases/phrasebook.js";
import { touches } from "../../lib/checking/gaps.js";
import type { Review } from "../../lib/checking/validation.js";
import type { Claim } from "../../lib/contract/validation.js";
import type { CrossEncoders } from "../../lib/providers/cross-encoders/cross-encoders.js";
import { splitSentences } from "../../lib/text/sentences.js";
import type { CaseFile } from "./case-file.js";
import { ANSWERED, howFarAnswered } from "./review-quotes.js";

/** The review without a language model: do the answer's words answer the question? */
export async function reviewByRules(
  crossEncoders: CrossEncoders,
  file: CaseFile,
  claims: readonly Claim[],
): Promise<Review> {
  const { question, language, draft, sources, signal } = file;
  const { answered, gaps } =
    draft.by === "nothing-found"
      ? { answered: 0, gaps: [question] }
      : await howFarAnswered(crossEncoders, {
          question,
          language,
          answer: quotesBehind(file, claims),
          sources,
          signal,
        });

  const touched = file.knownGaps.filter(
    (gap) => file.ownGaps.includes(gap) || touches(question, gap, language),
  );
  const say = phrasebook(language);
  const enough = answered >= ANSWERED;
  const remark = enough ? say.quotesAnswer : say.quotesFallShort;
  return {
    answered,
    closed: enough ? touched : [],
    stillOpen: enough ? [] : touched,
    missing: gaps,
    remark,
    assessment: remark,
  };
}

/** Rules can judge only a source's own sentences, so a written answer stands for those that support it. */
function quotesBehind({ draft, sources }: CaseFile, claims: readonly Claim[]): string {
  if (draft.by !== "model") return draft.answer;
  const supports = claims.filter(({ verdict }) => verdict === "supported");
  const sentences = sources.flatMap(({ n, passage }) =>
    splitSentences(passage).map(({ text }) => ({ n, text })),
  );
  return sentences
    .filter(({ n, text }) =>
      supports.some(
        ({ source, quote }) => source === n && quote && (text.includes(quote) || quote.includes(text)),
      ),
    )
    .map(({ n, text }) => `${text} [${n}]`)
    .join(" ");
}

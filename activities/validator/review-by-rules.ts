import { asSentences, sourceAloud } from "../../lib/answers/aloud.js";
import { dialogue } from "../../lib/answers/phrases/dialogue.js";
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
  const partly = enough && (draft.covered ?? 1) < ANSWERED ? say.quotesCoverPart : null;
  return {
    answered,
    closed: enough ? touched : [],
    stillOpen: enough ? [] : touched,
    missing: gaps,
    remark: partly ?? remarkOn(file, claims, enough, gaps),
    assessment: partly ?? (enough ? say.quotesAnswer : say.quotesFallShort),
  };
}

/** Names where the answer stands, and what it leaves open. */
function remarkOn(file: CaseFile, claims: readonly Claim[], isEnough: boolean, gaps: string[]): string {
  const { question, language, sources } = file;
  const say = dialogue(language);
  const backing = claims.flatMap(({ verdict, source, quote }) => {
    const found = verdict === "supported" && sources.find(({ n }) => n === source);
    return found ? { name: sourceAloud(found, language), isRow: quote?.includes(" | ") } : [];
  });
  const [first] = backing;
  const other = backing.find(({ name }) => name !== first?.name);
  const open = gaps
    .filter((gap) => gap !== question)
    .slice(0, 1)
    .map(say.stillOpen);
  if (!isEnough || !first)
    return asSentences([phrasebook(language).quotesFallShort, first ? say.nearest(first.name) : "", ...open]);
  const where = first.isRow ? say.foundInTable(first.name) : say.foundIn(first.name);
  return asSentences([where, other ? say.alsoIn(other.name) : "", ...open]);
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

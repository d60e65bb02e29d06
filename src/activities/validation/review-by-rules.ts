import { touches } from "../../domain/gaps.js";
import type { Review } from "../../domain/judge.js";
import { phrasebook } from "../../domain/phrases/phrasebook.js";
import type { Judges } from "../../providers/judging/judges.js";
import { judgeAnswered } from "../quoting/review.js";
import type { CaseFile } from "./case-file.js";

const ENOUGH = 0.7;

/** The review without a language model: do the answer's words answer the question? */
export async function reviewByRules(judges: Judges, file: CaseFile): Promise<Review> {
  const { question, language, draft, sources, signal } = file;
  const { answered, gaps } =
    draft.by === "nothing-found"
      ? { answered: 0, gaps: [question] }
      : await judgeAnswered(judges, { question, language, answer: draft.answer, sources, signal });

  const touched = file.knownGaps.filter(
    (gap) => file.ownGaps.includes(gap) || touches(question, gap, language),
  );
  const say = phrasebook(language);
  const enough = answered >= ENOUGH;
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

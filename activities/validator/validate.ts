import { phrasebook } from "../../lib/answers/phrases/phrasebook.js";
import type { SpokenLine } from "../../lib/answers/written-draft.js";
import { linesOf, type WrittenDraft } from "../../lib/answers/written-draft.js";
import { extractClaims } from "../../lib/checking/extract.js";
import { type Review, validationOf, yetToSay } from "../../lib/checking/validation.js";
import type { Gap, Validation } from "../../lib/contract/validation.js";
import type { Model } from "../../lib/providers/model/model.js";
import { validatorLinesBefore } from "../../lib/store/turns/earlier.js";
import { addWarnings, reportOnce } from "../../lib/store/turns/progress.js";
import { loadRound, saveValidation } from "../../lib/store/turns/rounds.js";
import type { Dependencies } from "../dependencies.js";
import type { RoundTask } from "../researcher/draft.js";
import { languageName } from "../researcher/plan.js";
import { together, turnModel } from "../steps/paid-calls.js";
import { isModelFault } from "../steps/prompting.js";
import { beginStep, type TurnStep } from "../steps/turn-step.js";
import type { CaseFile } from "./case-file.js";
import { textsOf } from "./check-claims.js";
import { checkUnsettled, type Settled } from "./check-line.js";
import { reviewByModel, withCheckedFigures } from "./review-by-model.js";
import { reviewByRules } from "./review-by-rules.js";

interface ValidationTask extends RoundTask {
  draft: WrittenDraft;
  /** Of the turn's earlier rounds. */
  validations: Validation[];
  /** The verdicts that the draft's spoken lines were heard with. */
  settled?: Settled[];
  withoutModel?: boolean;
}

export interface ValidationActivities {
  validate(task: ValidationTask): Promise<{ validation: Validation; lines: SpokenLine[] }>;
}

export function validationActivities(dependencies: Dependencies): ValidationActivities {
  return {
    async validate(task) {
      const { turn, round, plan, settled = [] } = task;
      const validation = await validateRound(
        dependencies,
        await beginStep(dependencies.database, turn),
        task,
      );
      const language = dependencies.model ? plan.language : phrasebook(plan.language).language;
      const voice = { round, take: null, speaker: "validator", language } as const;
      const heard = settled.flatMap(({ claim }) => claim ?? []);
      return { validation, lines: linesOf(yetToSay(validation, heard, plan.language), voice) };
    },
  };
}

async function validateRound(
  dependencies: Dependencies,
  step: TurnStep,
  task: ValidationTask,
): Promise<Validation> {
  const { turn, round, plan, draft } = task;
  const turnId = turn.id;
  const { sources, validation: stored } = await loadRound(dependencies.database, { turnId, round });
  if (stored) return stored;
  await step.write((sql) => reportOnce(sql, turnId, { status: "validating", message: "Validating…", round }));

  const { signal } = step;
  const file: CaseFile = {
    question: plan.standalone,
    language: plan.language,
    today: step.turn.askedOn,
    draft,
    sources,
    ...gapsBefore(task),
    earlierValidations: task.memory.validations,
    earlierLines: [
      ...(await validatorLinesBefore(dependencies.database, turn)),
      ...task.validations.map(({ spoken }) => spoken),
    ],
    signal,
  };
  const found = draft.by !== "nothing-found";
  const model = found && !task.withoutModel ? turnModel(dependencies, turnId) : null;
  const toCheck = {
    claims: found ? extractClaims(draft) : [],
    ...textsOf(sources),
    dropsRemarks: true,
    signal,
  };
  const [claims, modelReview] = await together(
    checkUnsettled({ model, crossEncoders: dependencies.crossEncoders }, toCheck, task.settled ?? []),
    reviewIfAble(model, step, file),
  );
  const review = modelReview
    ? withCheckedFigures(modelReview, file, claims)
    : await reviewByRules(dependencies.crossEncoders, file, claims);

  const validation = validationOf({
    claims,
    review: { ...review, answered: Math.min(review.answered, draft.covered ?? 1) },
    invalidCitations: draft.invalidCitations,
    knownGaps: file.knownGaps,
    turn: step.turn.number,
    round,
    language: plan.language,
    threshold: dependencies.policy.threshold,
  });
  await step.write(async (sql) => {
    await addWarnings(sql, turnId, languageWarnings(plan.language));
    await saveValidation(sql, { turnId, round }, validation);
  });
  return validation;
}

function gapsBefore({ memory, validations }: ValidationTask): Pick<CaseFile, "knownGaps" | "ownGaps"> {
  const named = validations.flatMap(({ gaps }) => gaps);
  const own = new Map<string, Gap>(named.map((gap) => [gap.id, gap]));
  const ownGaps = [...own.values()];
  return { ownGaps, knownGaps: [...memory.gaps.filter(({ id }) => !own.has(id)), ...ownGaps] };
}

/** Null without a model, or with a warning when it cannot give a usable review. */
async function reviewIfAble(model: Model | null, step: TurnStep, file: CaseFile): Promise<Review | null> {
  try {
    return model && (await reviewByModel(model, file));
  } catch (error) {
    if (!isModelFault(error)) throw error;
    const warning = `${error.message} Rules judged how much of the question was answered.`;
    await step.write((sql) => addWarnings(sql, step.turn.id, [warning]));
    return null;
  }
}

function languageWarnings(language: string): string[] {
  if (phrasebook(language).language === language) return [];
  return [`Verdicts and corrections are in English: they are not translated into ${languageName(language)}.`];
}

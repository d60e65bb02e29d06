import { phrasebook } from "../../lib/answers/phrases/phrasebook.js";
import { linesOf } from "../../lib/answers/written-draft.js";
import { extractClaims } from "../../lib/checking/extract.js";
import { type Review, validationOf } from "../../lib/checking/validation.js";
import type { CheckRequest, CheckResult } from "../../lib/contract/checks.js";
import type { Gap, Validation } from "../../lib/contract/validation.js";
import type { Line } from "../../lib/conversation/messages.js";
import type { Model } from "../../lib/providers/model/model.js";
import { addWarnings, reportStatus } from "../../lib/store/turns/progress.js";
import { loadRound, type StoredRound, saveValidation } from "../../lib/store/turns/rounds.js";
import { LateWriteError } from "../../lib/store/turns/writer.js";
import type { Dependencies } from "../dependencies.js";
import type { RoundTask } from "../researcher/draft.js";
import { languageName } from "../researcher/plan.js";
import { durably } from "../steps/durably.js";
import { meteredModel, turnModel } from "../steps/paid-calls.js";
import { isModelFault } from "../steps/prompting.js";
import { together } from "../steps/together.js";
import { type TurnStep, turnStep } from "../steps/turn-step.js";
import type { CaseFile } from "./case-file.js";
import { checkClaims } from "./check-claims.js";
import { reviewByModel } from "./review-by-model.js";
import { reviewByRules } from "./review-by-rules.js";

export interface ValidationActivities {
  validate(task: RoundTask): Promise<{ validation: Validation; lines: Line[] }>;
  checkAgainstEvidence(request: CheckRequest): Promise<CheckResult>;
}

export function validationActivities(dependencies: Dependencies): ValidationActivities {
  return {
    validate: (task) =>
      turnStep(dependencies, task.turnId, async (step) => {
        const validation = await validateRound(dependencies, step, task);
        const language = dependencies.model ? task.plan.language : phrasebook(task.plan.language).language;
        const voice = { round: task.round, take: null, speaker: "validator", language } as const;
        return { validation, lines: linesOf(validation.spoken, voice) };
      }),

    checkAgainstEvidence: ({ claims, evidence }) =>
      durably(dependencies, async ({ signal }) => {
        const toCheck = claims.map((text) => ({ text, cited: [] }));
        const checker = { model: meteredModel(dependencies), crossEncoders: dependencies.crossEncoders };
        return { claims: await checkClaims(checker, { claims: toCheck, passages: evidence, signal }) };
      }),
  };
}

async function validateRound(
  dependencies: Dependencies,
  step: TurnStep,
  task: RoundTask,
): Promise<Validation> {
  const { turnId, round, plan } = task;
  const { stored, earlier } = await loadRound(dependencies.database, task);
  if (stored.validation) return stored.validation;
  if (!stored.draft) throw new LateWriteError("The round is unfinished.");
  await step.write((sql) =>
    reportStatus(sql, turnId, { status: "validating", message: "Validating…", round }),
  );

  const { draft, sources } = stored;
  const { signal } = step;
  const file: CaseFile = {
    question: plan.standalone,
    language: plan.language,
    today: step.turn.askedOn,
    draft,
    sources,
    ...gapsBefore(task, earlier),
    earlierValidations: task.memory.validations,
    signal,
  };
  const found = draft.by !== "nothing-found";
  const model = found ? turnModel(dependencies, turnId) : null;
  const toCheck = {
    claims: found ? extractClaims(draft) : [],
    passages: sources.map(({ passage }) => passage),
    signal,
  };
  const [claims, modelReview] = await together(
    checkClaims({ model, crossEncoders: dependencies.crossEncoders }, toCheck),
    reviewIfAble(model, step, file),
  );
  const review = modelReview ?? (await reviewByRules(dependencies.crossEncoders, file, claims));

  const validation = validationOf({
    claims,
    review,
    invalidCitations: draft.invalidCitations,
    knownGaps: file.knownGaps,
    turn: step.turn.number,
    round,
    language: plan.language,
    threshold: dependencies.policy.threshold,
  });
  await step.write(async (sql) => {
    await addWarnings(sql, turnId, languageWarnings(plan.language));
    await saveValidation(sql, task, validation);
  });
  return validation;
}

function gapsBefore({ memory }: RoundTask, earlier: StoredRound[]): Pick<CaseFile, "knownGaps" | "ownGaps"> {
  const named = earlier.flatMap(({ validation }) => validation?.gaps ?? []);
  const own = new Map<string, Gap>(named.map((gap) => [gap.id, gap]));
  const ownGaps = [...own.values()];
  return { ownGaps, knownGaps: [...memory.gaps.filter(({ id }) => !own.has(id)), ...ownGaps] };
}

/** Null without a model, or with a warning when it cannot give a usable review. */
async function reviewIfAble(model: Model | null, step: TurnStep, file: CaseFile): Promise<Review | null> {
  try {
    return model && (await reviewByModel(model, file, step));
  } catch (error) {
    if (!isModelFault(error, step)) throw error;
    const warning = `${error.message} Rules judged how much of the question was answered.`;
    await step.write((sql) => addWarnings(sql, step.turnId, [warning]));
    return null;
  }
}

function languageWarnings(language: string): string[] {
  if (phrasebook(language).language === language) return [];
  return [`Verdicts and corrections are in English: they are not translated into ${languageName(language)}.`];
}

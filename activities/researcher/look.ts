import { cleanDraft } from "../../lib/answers/written-draft.js";
import type { Draft, Source } from "../../lib/contract/research.js";
import { MOST_LOOKS, type ResearchStep } from "../../lib/conversation/steps.js";
import { ProviderError } from "../../lib/providers/error.js";
import type { Model } from "../../lib/providers/model/model.js";
import { callsMade } from "../../lib/store/turns/calls.js";
import { lastAnswerBefore } from "../../lib/store/turns/earlier.js";
import { addWarnings } from "../../lib/store/turns/progress.js";
import { saveSources } from "../../lib/store/turns/rounds.js";
import type { Dependencies } from "../dependencies.js";
import { askModel, isModelFault } from "../steps/prompting.js";
import type { TurnStep } from "../steps/turn-step.js";
import type { ResearchTask } from "./draft.js";
import { wholeKeyFacts } from "./key-facts.js";
import { LiveDraft } from "./live-draft.js";
import {
  type Brief,
  draftOrStepsSchema,
  draftSchema,
  researchInput,
  researchInstructions,
} from "./prompt.js";
import { coverageOf, documentsAskedAbout } from "./steps/coverage.js";
import { evidenceRoom, sourcesAfter, withFindings } from "./steps/findings.js";
import { type Reach, resolveRequests, type StepRequest, stepInstructions } from "./steps/requests.js";
import { documentsInScope, partsOf } from "./steps/whole-documents.js";

const MOST_OUTPUT_TOKENS = 2_000;
/** Of a turn's calls, these are never spent on steps: the answer and its checking need them. */
const CALLS_KEPT_BACK = 15;

/**
 * One look at the evidence by the model. Returns the steps that it wants, or none once its draft is stored.
 * Null if there is nothing to look at or, with a warning, if the model cannot write a usable answer.
 */
export async function lookByModel(
  dependencies: Dependencies,
  model: Model,
  step: TurnStep,
  task: ResearchTask,
  before: Source[],
): Promise<ResearchStep[] | null> {
  const { database, search, policy } = dependencies;
  const { turn, round, plan, memory, previous } = task;
  const id = { turnId: turn.id, round };
  const warn = (...warnings: string[]): Promise<void> =>
    step.write((sql) => addWarnings(sql, turn.id, warnings));

  const looks = await withFindings(database, turn.id, task.looks);
  const sources = looks.length > 0 ? sourcesAfter(looks, before, evidenceRoom(model)) : before;
  if (looks.length > 0) await step.write((sql) => saveSources(sql, id, sources));
  const documents = await documentsInScope(database, turn);
  const spareCalls = policy.callsPerTurn - CALLS_KEPT_BACK - (await callsMade(database, turn.id));
  const reach: Reach = {
    turn,
    documents,
    sources,
    spareCalls,
    searchesWeb: !!search && turn.options.scope !== "documents",
  };
  const mayStep = !plan.kind && looks.length + 1 < MOST_LOOKS && spareCalls > 0;
  if (sources.length === 0 && documents.length === 0 && !/https?:/.test(turn.question)) {
    // The first search took the question word for word, and other words may find more.
    const untried = (plan.wordings ?? []).filter((query) => !task.queries.includes(query));
    if (!mayStep || looks.length > 0 || untried.length === 0) return null;
    const requests = untried.map((input): StepRequest => ({ action: "searchWeb", input, within: "" }));
    return resolveRequests(database, model, reach, requests);
  }
  const steps = looks.flat();
  const wholes = await documentsAskedAbout(database, plan, reach, steps);
  const needsReading = !previous && looks.length === 0 && coverageOf(wholes, steps, sources).covered !== 1;
  if (mayStep && wholes.length > 0 && needsReading) return partsOf(database, model, wholes, spareCalls);

  const answerToRework = plan.kind && (await lastAnswerBefore(database, turn))?.answer;
  const brief: Brief = {
    question: turn.question,
    today: turn.askedOn,
    plan,
    memory,
    previous,
    sources,
    documents,
    steps,
    answerToRework,
  };
  const live = await LiveDraft.begin(step, id, plan.language);
  let fault = "The model's answer was empty.";
  try {
    const { requests, given, ...output } = await ask(model, step, brief, live, mayStep ? reach : null);
    if (requests.length > 0) return await resolveRequests(database, model, reach, requests);

    const { covered, warnings } = coverageOf(wholes, steps, sources.slice(0, given));
    const draft = {
      ...cleanDraft(
        { ...output, keyFacts: wholeKeyFacts(output) },
        given,
        plan.language,
        sources.map(({ passage }) => passage),
      ),
      covered: previous?.draft.covered ?? covered,
    };
    if (given < sources.length)
      warnings.push(
        `Some evidence was left out: the model's context held ${given} of ${sources.length} passages.`,
      );
    if (draft.answer) {
      await warn(...(!previous || given < sources.length ? warnings : []));
      await live.finish(draft);
      return [];
    }
  } catch (error) {
    if (!isModelFault(error) || error.kind === "refused") throw error;
    fault = error.message;
  } finally {
    await live.abandon();
  }
  await warn(`${fault} The answer quotes its sources instead.`);
  return null;
}

/** With `reach`, steps are on offer. A model that they confuse is asked again without them. */
async function ask(
  model: Model,
  step: TurnStep,
  brief: Brief,
  live: LiveDraft,
  reach: Reach | null,
): Promise<Draft & { requests: StepRequest[]; given: number }> {
  let given = 0;
  try {
    const { steps: requests = [], ...draft } = await askModel<Draft & { steps?: StepRequest[] }>(model, {
      name: "research",
      role: "researcher",
      instructions: researchInstructions(brief, reach ? stepInstructions(reach) : ""),
      input(room) {
        const input = researchInput(brief, room);
        given = input.passages.length;
        return input;
      },
      schema: reach ? draftOrStepsSchema : draftSchema,
      maxOutputTokens: MOST_OUTPUT_TOKENS,
      signal: step.signal,
      onPartial: (partial) =>
        live.advance(
          partial,
          brief.sources.slice(0, given).map(({ passage }) => passage),
        ),
    });
    return { ...draft, requests, given };
  } catch (error) {
    if (!reach || !(error instanceof ProviderError && error.kind === "bad-output")) throw error;
    return ask(model, step, brief, live, null);
  }
}

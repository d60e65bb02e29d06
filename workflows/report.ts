import { ApplicationFailure, condition, executeChild, setHandler, workflowInfo } from "@temporalio/workflow";
import type { SummaryTask } from "../activities/reports/join.js";
import type { SectionTask } from "../activities/reports/outline.js";
import { EMPTY_MEMORY } from "../lib/conversation/memory.js";
import type { CheckedRound } from "../lib/conversation/messages.js";
import { firstRoundOf } from "../lib/conversation/sections.js";
import { onceFree } from "./child-turn.js";
import { approvePlanSignal } from "./definitions.js";
import { toleratedReason } from "./failures.js";
import { type Inquiry, type Researched, researchUntilValidated } from "./rounds.js";
import { searchAll } from "./searches.js";
import { asLabel, localStep, step } from "./steps.js";
import { Voices } from "./voices.js";

type SectionInput = SectionTask & Pick<Inquiry, "maxRounds" | "searchesWeb">;

/** Plans an outline, researches its sections side by side, and joins them under a checked summary. */
export async function writeReport(inquiry: Inquiry): Promise<Researched> {
  const { turn, plan, maxRounds, searchesWeb, voices } = inquiry;
  let isApproved = false;
  setHandler(approvePlanSignal, () => {
    isApproved = true;
  });

  const searches = await searchAll(turn, searchesWeb ? plan.queries : [], plan.language);
  const { needsApproval } = await step("Plan the outline").planOutline({ turn, plan, searches });
  if (needsApproval) await condition(() => isApproved);
  const outline = await localStep("Begin the sections").beginSections({ turn });

  const warnings: string[] = [];
  const sections = await Promise.all(
    outline.map(({ title, question }, index) =>
      runSection({ turn: { ...turn, question }, number: index + 1, title, maxRounds, searchesWeb }, warnings),
    ),
  );
  if (sections.every((written) => !written))
    throw ApplicationFailure.nonRetryable(warnings[0], "ReportFailed");

  const report = { turn, plan, outline, sections };
  const round = firstRoundOf(outline.length + 1);
  const summary = await checkedSummary({ ...report, round }).catch((error: unknown) => {
    warnings.push(`The summary lists findings instead of being written. ${toleratedReason(error)}`);
    return checkedSummary({ ...report, round: round + 1, withoutModel: true });
  });
  const { kept, lines } = await step("Join the report").joinReport({ ...report, summary });
  voices.say(lines);
  return { kept, rounds: [kept], searchFailures: [], warnings };
}

async function checkedSummary(task: SummaryTask): Promise<CheckedRound> {
  const { turn, plan, round, withoutModel } = task;
  const draft = await step("Write the summary").summarizeReport(task);
  const toCheck = { turn, plan, round, draft, withoutModel, memory: EMPTY_MEMORY, validations: [] };
  const { validation } = await step("Check the summary").validate(toCheck);
  return { round, draft, validation };
}

/** Null, with a warning, if it failed: the other sections stand. */
async function runSection(input: SectionInput, warnings: string[]): Promise<CheckedRound | null> {
  const { workflowId, typedSearchAttributes } = workflowInfo();
  const { turn, number, title } = input;
  const options = {
    workflowId: `${workflowId}/section-${number}`,
    staticSummary: asLabel(title),
    typedSearchAttributes: typedSearchAttributes
      .getAll()
      .filter(({ key }) => key.name.startsWith("Soundcheck")),
  };
  const { kept, warnings: own } = await onceFree(() =>
    executeChild(section, { ...options, args: [input] }),
  ).catch((error: unknown) => ({
    kept: null,
    warnings: [`It could not be researched. ${toleratedReason(error)}`],
  }));
  warnings.push(...own.map((warning) => `Section “${title}”: ${warning}`));
  await localStep("Tell of a section's end").reportSection({
    turn,
    number,
    title,
    state: kept ? "done" : "failed",
  });
  return kept;
}

/** One section of a report: researched and revised like any question, but in silence. */
export async function section({
  maxRounds,
  searchesWeb,
  ...task
}: SectionInput): Promise<Pick<Researched, "kept" | "warnings">> {
  const { turn, number } = task;
  const voices = new Voices(turn.id, { muted: true });
  const plan = await step("Work out what to search for").planSection(task);
  const inquiry = { turn, plan, memory: EMPTY_MEMORY, maxRounds, searchesWeb, voices };
  const { kept, warnings } = await researchUntilValidated(inquiry, firstRoundOf(number));
  return { kept, warnings };
}

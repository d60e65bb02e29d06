import type { Candidate, Source } from "../../lib/contract/research.js";
import { hasContradiction, type Plan } from "../../lib/conversation/plan.js";
import { firstRoundOf, sectionOf } from "../../lib/conversation/sections.js";
import { readingsBefore } from "../../lib/store/readings.js";
import { findEarlierTurns, lastAnswerBefore } from "../../lib/store/turns/earlier.js";
import { addWarnings, reportStatus } from "../../lib/store/turns/progress.js";
import { loadRounds, type StoredRound, saveSources } from "../../lib/store/turns/rounds.js";
import { citationsIn } from "../../lib/text/citations.js";
import { keywords } from "../../lib/text/terms.js";
import type { Dependencies } from "../dependencies.js";
import { finalFailure } from "../steps/failures.js";
import type { TurnStep } from "../steps/turn-step.js";
import { gatherEvidence } from "./evidence/gather.js";
import { allFailed, foundPages, type SearchOutcome } from "./search.js";
import { withWholeDocuments } from "./steps/whole-documents.js";

export interface GatherTask {
  round: number;
  plan: Plan;
  queries: string[];
  searches: SearchOutcome[];
}

const SOURCES = 8;
/** A revision keeps what the answer rests on, and adds this many. */
const NEW_SOURCES = 4;

/** Stores the round's sources, once. False for a revision that has nothing new and nothing to mend, which is not begun. */
export async function gatherSources(
  dependencies: Dependencies,
  step: TurnStep,
  task: GatherTask,
): Promise<boolean> {
  const { round, searches } = task;
  const turnId = step.turn.id;
  const rounds = await loadRounds(dependencies.database, turnId, sectionOf(round));
  if (rounds.some((stored) => stored.round === round)) return true;

  await waitForDocuments(dependencies, step);
  const found = await findSources(dependencies, step, task);
  const fresh = unseen(found.sources, rounds);
  const failures = searches.flatMap(({ failure }) => failure ?? []);
  const previous = rounds.at(-1);
  // A misquote is mended from the passages at hand.
  const mends = previous?.draft?.by === "model" && hasContradiction(previous.validation);
  if (fresh.length === 0 && allFailed(searches) && !mends) {
    throw finalFailure(`The web search failed. ${failures[0]}`, "SearchFailed");
  }

  const begins = !previous || fresh.length > 0 || mends;
  const chosen = previous ? revisedSources(previous, fresh) : fresh;
  const sources = task.plan.kind ? chosen : await withWholeDocuments(dependencies, step.turn, chosen);
  await step.write(async (sql) => {
    await addWarnings(sql, turnId, [...searchWarnings(failures, searches.length), ...found.warnings]);
    if (!begins) return;
    await saveSources(sql, { turnId, round }, sources);
    await reportStatus(sql, turnId, { message: "Writing the answer", round });
  });
  return begins;
}

export async function waitForDocuments({ database, wakeups }: Dependencies, step: TurnStep): Promise<void> {
  const { turn, signal } = step;
  if (turn.options.scope === "web") return;
  for (const { documentId, name } of await readingsBefore(database, turn.id)) {
    await step.write((sql) => reportStatus(sql, turn.id, { message: `Waiting for ${name} to be read` }));
    for await (const _ of wakeups.changes(documentId, signal)) {
      if ((await readingsBefore(database, turn.id)).every((reading) => reading.documentId !== documentId))
        break;
    }
    signal.throwIfAborted();
  }
}

export async function findSources(
  dependencies: Dependencies,
  { turn, signal }: TurnStep,
  { round, plan, queries, searches }: GatherTask,
): Promise<{ sources: Source[]; warnings: string[] }> {
  const { database } = dependencies;
  if (plan.kind === "rework")
    return { sources: (await lastAnswerBefore(database, turn))?.sources ?? [], warnings: [] };
  const { scope = "both" } = turn.options;
  const words = keywords(plan.standalone, plan.language);
  const recalled = plan.recall ? await findEarlierTurns(database, turn.conversationId, words) : [];
  const isFirst = round === firstRoundOf(sectionOf(round));
  const excluded = { web: "document", documents: "web", both: null }[scope];
  return gatherEvidence(dependencies, {
    conversationId: scope === "web" ? null : turn.conversationId,
    question: isFirst ? plan.standalone : (queries[0] ?? plan.standalone),
    queries: (isFirst && plan.wordings) || queries,
    context: plan.context,
    language: plan.language,
    pages: await foundPages(database, turn.id, searches),
    extra: recalled.flatMap(({ passages }) => passages).filter(({ kind }) => kind !== excluded),
    limit: SOURCES,
    signal,
  });
}

function unseen(sources: Source[], earlier: StoredRound[]): Source[] {
  const seen = new Set(earlier.flatMap((round) => round.sources.map(({ passage }) => passage)));
  return sources.filter(({ passage }) => !seen.has(passage));
}

/** The passages that the last draft cited or its verdicts quoted, then the new ones, then the best of the rest. */
function revisedSources({ sources, draft, validation }: StoredRound, fresh: Source[]): Source[] {
  const used = new Set([
    ...citationsIn([draft?.answer, ...(draft?.keyFacts ?? [])].join(" ")),
    ...(validation?.claims ?? []).flatMap(({ source, quotes = [] }) => [
      source,
      ...quotes.map((quote) => quote.source),
    ]),
  ]);
  const isQuoted = ({ n }: Source): boolean => used.has(n);
  const kept: Candidate[] = [...sources.filter(isQuoted), ...fresh.slice(0, NEW_SOURCES)];
  const rest = sources.filter((source) => !isQuoted(source)).slice(0, Math.max(0, SOURCES - kept.length));
  return [...kept, ...rest].map((source, index) => ({ ...source, n: index + 1 }));
}

function searchWarnings(failures: string[], searches: number): string[] {
  const which =
    failures.length === searches ? "The web search" : `${failures.length} of ${searches} web searches`;
  return [...new Set(failures)].map((failure) => `${which} failed. ${failure}`);
}

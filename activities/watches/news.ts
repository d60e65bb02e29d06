import { activityInfo } from "@temporalio/activity";
import { phrasebook } from "../../lib/answers/phrases/phrasebook.js";
import type { SpokenLine } from "../../lib/answers/written-draft.js";
import { linesOf } from "../../lib/answers/written-draft.js";
import {
  changesSince,
  findingsOf,
  hasChanges,
  type SupportedClaim,
  spokenChanges,
} from "../../lib/conversation/changes.js";
import type { CheckedRound, OpenTurn } from "../../lib/conversation/messages.js";
import type { Plan } from "../../lib/conversation/plan.js";
import { listDocuments } from "../../lib/store/documents.js";
import { knowledgeBefore, saveChanges } from "../../lib/store/turns/knowledge.js";
import { loadRound } from "../../lib/store/turns/rounds.js";
import type { Dependencies } from "../dependencies.js";
import { finalFailure } from "../steps/failures.js";
import { turnModel } from "../steps/paid-calls.js";
import { beginStep, type TurnStep } from "../steps/turn-step.js";
import { checkClaims } from "../validator/check-claims.js";

export interface WatchActivities {
  queueWatchRun(key: string, watchId: string): Promise<void>;
  /** Stores what a run found changed, and returns the lines that tell it: none if nothing did. */
  findNews(task: {
    turn: OpenTurn;
    kept: CheckedRound;
    plan: Plan;
    searchFailures: string[];
  }): Promise<SpokenLine[]>;
}

export function watchActivities(dependencies: Dependencies): WatchActivities {
  const { database } = dependencies;
  return {
    queueWatchRun: (key, watchId) =>
      dependencies.fireWatch(key, watchId, activityInfo().workflowExecution?.runId ?? ""),

    async findNews({ turn, plan, kept: { round, validation }, searchFailures }) {
      const step = await beginStep(database, turn);
      const { sources } = await loadRound(database, { turnId: turn.id, round });
      const known = await knowledgeBefore(database, turn.id);
      const passages = sources.map(({ passage }) => passage);
      const unseen =
        known.passages.length > 0 ? passages.filter((text) => !known.passages.includes(text)) : [];
      const denied = await deniedFindings(dependencies, step, known.findings, unseen);
      const changes = changesSince(known, { findings: findingsOf(validation.claims), passages, denied });

      if (!hasChanges(changes) && searchFailures.length > 0) {
        const message = `A search failed, so there may be news that was missed. ${searchFailures[0]}`;
        throw finalFailure(message, "SearchFailed");
      }
      if (!hasChanges(changes) && turn.options.scope !== "web") {
        const documents = await listDocuments(database, turn.conversationId);
        const missed = documents.find(({ url, status, error }) => url && status === "ready" && error);
        if (missed) {
          const message = `${missed.url} could not be fetched, so there may be news that was missed. ${missed.error}`;
          throw finalFailure(message, "FetchFailed");
        }
      }
      await step.write((sql) => saveChanges(sql, turn.id, changes));
      if (!hasChanges(changes)) return [];
      const voice = { round, take: null, language: plan.language };
      return [
        ...linesOf(spokenChanges(changes, phrasebook(plan.language)), { ...voice, speaker: "researcher" }),
        ...linesOf(validation.spoken, { ...voice, speaker: "validator" }),
      ];
    },
  };
}

/** The new answer may be silent on an earlier claim that a new source denies, so those are checked too. */
async function deniedFindings(
  dependencies: Dependencies,
  { turn, signal }: TurnStep,
  earlier: readonly SupportedClaim[],
  passages: string[],
): Promise<SupportedClaim[]> {
  if (earlier.length === 0 || passages.length === 0) return [];
  const checker = { model: turnModel(dependencies, turn.id), crossEncoders: dependencies.crossEncoders };
  const claims = await checkClaims(checker, {
    claims: earlier.map(({ text }) => ({ text, cited: [] })),
    passages,
    signal,
  });
  return claims.flatMap(({ verdict, text, quote }) =>
    verdict === "contradicted" && quote ? [{ text, quote }] : [],
  );
}

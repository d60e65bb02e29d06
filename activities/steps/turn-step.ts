import { activityInfo } from "@temporalio/activity";
import type { Sql } from "../../lib/store/database.js";
import { reportStatus, type TurnFacts, turnFacts } from "../../lib/store/turns/progress.js";
import { LateWriteError, writeToTurn } from "../../lib/store/turns/writer.js";
import type { Dependencies } from "../dependencies.js";
import { type Attempt, durably } from "./durably.js";

/** One attempt at one step of a running turn. */
export interface TurnStep extends Attempt {
  turnId: string;
  turn: TurnFacts;
  /** Throws once the turn has ended or a later attempt has begun. */
  write<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result>;
}

export function turnStep<Result>(
  dependencies: Dependencies,
  turnId: string,
  work: (step: TurnStep) => Promise<Result>,
): Promise<Result> {
  const { database } = dependencies;
  const { workflowExecution, activityId, attempt } = activityInfo();
  const writer = { turnId, step: { id: `${workflowExecution?.runId}/${activityId}`, attempt } };
  const write: TurnStep["write"] = (change) => writeToTurn(database, writer, change);
  return durably(
    dependencies,
    async (thisAttempt) => {
      // A retry writes at once, to shut out the attempt before it.
      const turn = await (attempt > 1 ? write((sql) => turnFacts(sql, turnId)) : turnFacts(database, turnId));
      if (!turn) throw new LateWriteError("The turn is gone.");
      return work({ ...thisAttempt, turnId, turn, write });
    },
    {
      turnId,
      // Telling of a wait is a courtesy: it must not hide the failure that caused it.
      onWait: (message) => write((sql) => reportStatus(sql, turnId, { message })).catch(() => {}),
    },
  );
}

import { activityInfo, cancellationSignal } from "@temporalio/activity";
import type { OpenTurn } from "../../lib/conversation/messages.js";
import type { Database, Sql } from "../../lib/store/database.js";
import { writeToTurn } from "../../lib/store/turns/writer.js";

/** Throws once the turn has ended or a later attempt of this activity has begun. */
export type Write = <Result>(change: (sql: Sql) => Promise<Result>) => Promise<Result>;

/** One attempt at one step of a running turn. */
export interface TurnStep {
  turn: OpenTurn;
  signal: AbortSignal;
  write: Write;
}

export async function beginStep(database: Database, turn: OpenTurn): Promise<TurnStep> {
  const write = writerFor(database, turn.id);
  // A retry writes at once, to shut out the attempt before it.
  if (activityInfo().attempt > 1) await write(async () => {});
  return { turn, signal: cancellationSignal(), write };
}

export function writerFor(database: Database, turnId: string): Write {
  const { workflowExecution, activityId, attempt, isLocal } = activityInfo();
  // A local activity's attempts count from 1 again after a crash, so its writes must be safe to repeat.
  const step = isLocal ? null : { id: `${workflowExecution?.runId}/${activityId}`, attempt };
  return (change) => writeToTurn(database, { turnId, step }, change);
}

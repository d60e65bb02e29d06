import { activityInfo, log } from "@temporalio/activity";
import { isDatabaseOutage, type Sql } from "../../store/database.js";
import { LateWriteError, writeToTurn } from "../../store/turns/writer.js";
import type { Dependencies } from "../dependencies.js";
import { finalFailure, UNEXPECTED_FAILURE } from "./durably.js";

const TRIES = 3;

/** A local activity's write to a running turn. It may be repeated, so it must change nothing twice. */
export function quickWrite<Result>(
  { database }: Dependencies,
  turnId: string,
  work: (sql: Sql) => Promise<Result>,
): Promise<Result> {
  return writeToTurn(database, { turnId, step: null }, work).catch((error: unknown) => {
    if (error instanceof LateWriteError) throw finalFailure(error.message, error.name);
    // Only an outage is waited out. Any other fault would hold the conversation up for ever.
    if (isDatabaseOutage(error) || activityInfo().attempt < TRIES) throw error;
    log.error("An activity failed unexpectedly", { error });
    throw finalFailure(UNEXPECTED_FAILURE, "Unexpected");
  });
}

import { activityInfo, log } from "@temporalio/activity";
import { isDatabaseOutage, type Sql } from "../../lib/store/database.js";
import { LateWriteError, writeToTurn } from "../../lib/store/turns/writer.js";
import type { Dependencies } from "../dependencies.js";
import { finalFailure, UNEXPECTED_FAILURE } from "./durably.js";

const TRIES = 3;

/** A local activity's work. Only an outage is waited out: any other fault would hold a workflow up for ever. */
export function quickly<Result>(work: () => Promise<Result>): Promise<Result> {
  return work().catch((error: unknown) => {
    if (error instanceof LateWriteError) throw finalFailure(error.message, error.name);
    if (isDatabaseOutage(error) || activityInfo().attempt < TRIES) throw error;
    log.error("An activity failed unexpectedly", { error });
    throw finalFailure(UNEXPECTED_FAILURE, "Unexpected");
  });
}

/** A local activity's write to a running turn. It may be repeated, so it must change nothing twice. */
export function quickWrite<Result>(
  { database }: Dependencies,
  turnId: string,
  work: (sql: Sql) => Promise<Result>,
): Promise<Result> {
  return quickly(() => writeToTurn(database, { turnId, step: null }, work));
}

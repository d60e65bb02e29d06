import type { Sql } from "../../store/database.js";
import { LateWriteError, writeToTurn } from "../../store/turns/writer.js";
import type { Dependencies } from "../dependencies.js";
import { finalFailure } from "./durably.js";

/** A local activity's write to a running turn. It may be repeated, so it must change nothing twice. */
export function quickWrite<Result>(
  { database }: Dependencies,
  turnId: string,
  work: (sql: Sql) => Promise<Result>,
): Promise<Result> {
  return writeToTurn(database, { turnId, step: null }, work).catch((error: unknown) => {
    throw error instanceof LateWriteError ? finalFailure(error.message, error.name) : error;
  });
}

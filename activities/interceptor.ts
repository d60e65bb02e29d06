import { ApplicationFailure, type Context } from "@temporalio/activity";
import type { ActivityInterceptorsFactory } from "@temporalio/worker";
import type { OpenTurn } from "../lib/conversation/messages.js";
import { ProviderError } from "../lib/providers/error.js";
import { isDatabaseOutage } from "../lib/store/database.js";
import { reportStatus } from "../lib/store/turns/progress.js";
import { isTemporalOutage } from "../lib/temporal/temporal.js";
import type { Dependencies } from "./dependencies.js";
import { failureOf, faultsSoFar, isExplained, outageFailure, retryDelay } from "./steps/failures.js";
import { writerFor } from "./steps/turn-step.js";

/** Each one is a write to Temporal's database. It is also how an activity hears of a cancel. */
const HEARTBEAT_MS = 2_000;

/** Around every activity: keeps its heartbeat, and tells Temporal whether and when to retry what it throws. */
export function stepInterceptor({
  database,
  meter,
}: Pick<Dependencies, "database" | "meter">): ActivityInterceptorsFactory {
  async function asFailure(context: Context, error: unknown, turn?: OpenTurn): Promise<ApplicationFailure> {
    if (error instanceof ApplicationFailure) return error;
    if (isDatabaseOutage(error)) return outageFailure("Postgres");
    if (isTemporalOutage(error)) return outageFailure("Temporal");

    const delay = retryDelay(error);
    context.heartbeat(faultsSoFar() + 1);
    if (!isExplained(error)) context.log.error("An activity failed unexpectedly", { error });
    if (error instanceof ProviderError) {
      meter.vendorFailed(error.provider, error.kind);
      if (turn && delay !== null) await tellOfWait(turn.id, error, delay);
    }
    return failureOf(error, delay);
  }

  function tellOfWait(turnId: string, cause: Error, delayMs: number): Promise<void> {
    const message = `${cause.message} Trying again in ${Math.ceil(delayMs / 1000)} s.`;
    const write = writerFor(database, turnId);
    // It must not hide the failure that caused it.
    return write((sql) => reportStatus(sql, turnId, { message })).catch(() => {});
  }

  return (context) => ({
    inbound: {
      async execute(input, next) {
        const heartbeat = setInterval(() => context.heartbeat(faultsSoFar()), HEARTBEAT_MS);
        try {
          return await next(input).finally(() => clearInterval(heartbeat));
        } catch (error) {
          context.cancellationSignal.throwIfAborted();
          throw await asFailure(context, error, Object(input.args[0]).turn);
        }
      },
    },
  });
}

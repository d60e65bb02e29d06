import { z } from "zod";
import type { Call } from "./route.js";

/** Under the minute at which proxies give up. */
const WAIT_MS = 50_000;

export const waitField = z
  .stringbool({ error: "must be true or false" })
  .optional()
  .describe("Hold the request until the work has ended, for up to 50 s.");

/** Runs `work` with a signal that also aborts when a held request has waited long enough. */
export async function forAWhile<Result>(
  call: Call,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const patience = new AbortController();
  const giveUp = (): void => patience.abort();
  const timer = setTimeout(giveUp, call.signal.aborted ? 0 : WAIT_MS);
  call.signal.addEventListener("abort", giveUp);
  return work(patience.signal).finally(() => clearTimeout(timer));
}

/**
 * Returns once `isOver` holds for the row `id`, or the wait is up. It never fails: the work
 * has been accepted, and an outage must not make its caller think otherwise.
 */
export function waitUntil(call: Call, id: string, isOver: () => Promise<boolean>): Promise<void> {
  return forAWhile(call, async (signal) => {
    for await (const _ of call.wakeups.changes(id, signal)) {
      if (await isOver().catch(() => false)) return;
    }
  });
}

/** For a call to Temporal after a commit. If it fails, a sweep repeats it, so the request still succeeds. */
export async function orLeaveToSweep({ log }: Call, dispatch: Promise<void>): Promise<void> {
  await dispatch.catch((error: unknown) =>
    log.warn({ error }, "Temporal was not told at once; a sweep will tell it"),
  );
}

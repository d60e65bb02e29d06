import type { Call } from "./route.js";

/** For a call to Temporal after a commit. If it fails, a sweep repeats it, so the request still succeeds. */
export async function orLeaveToSweep({ log }: Call, dispatch: Promise<void>): Promise<void> {
  await dispatch.catch((error: unknown) =>
    log.warn({ error }, "Temporal was not told at once; a sweep will tell it"),
  );
}

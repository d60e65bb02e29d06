import { backOff } from "../client/retry.js";

const PATIENCE_MS = 30_000;

/** Repeats a request, which must be safe to repeat, while the server is busy or restarting. */
export async function retrying<Result>(
  request: () => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const giveUpAt = Date.now() + PATIENCE_MS;
  for (let failures = 0; ; failures++) {
    try {
      return await request();
    } catch (error) {
      await backOff(error, failures, giveUpAt, signal);
    }
  }
}

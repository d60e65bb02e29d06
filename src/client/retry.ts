import { SoundcheckError } from "./error.js";

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 3_000;

/** Waits before another try, or throws the error if trying again cannot help or `giveUpAt` has passed. */
export async function backOff(
  error: unknown,
  failures: number,
  giveUpAt: number,
  signal: AbortSignal | undefined,
): Promise<void> {
  signal?.throwIfAborted();
  if (!(error instanceof SoundcheckError) || !error.temporary || Date.now() >= giveUpAt) throw error;
  const delay = Math.min(error.retryAfterMs ?? FIRST_DELAY_MS * 2 ** failures, LONGEST_DELAY_MS);
  await new Promise<void>((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, delay);
    signal?.addEventListener("abort", wake);
  });
  signal?.throwIfAborted();
}

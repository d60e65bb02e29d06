import { SoundcheckError } from "./error.js";

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 3_000;
const PATIENCE_MS = 30_000;

interface RetryOptions {
  signal?: AbortSignal;
  patienceMs?: number;
  /** Picks out errors to throw at once, although they may pass. */
  unless?(error: unknown): boolean;
}

/** Repeats a request, which must be safe to repeat, while the server is busy or restarting. */
export async function retrying<Result>(
  request: () => Promise<Result>,
  { signal, patienceMs = PATIENCE_MS, unless }: RetryOptions = {},
): Promise<Result> {
  const giveUpAt = Date.now() + patienceMs;
  for (let failures = 0; ; failures++) {
    try {
      return await request();
    } catch (error) {
      if (unless?.(error)) throw error;
      await backOff(error, failures, giveUpAt, signal);
    }
  }
}

/** Waits before another try, or throws the error if trying again cannot help before `giveUpAt`. */
export async function backOff(
  error: unknown,
  failures: number,
  giveUpAt: number,
  signal: AbortSignal | undefined,
): Promise<void> {
  signal?.throwIfAborted();
  if (!(error instanceof SoundcheckError) || !error.temporary) throw error;
  if (Date.now() + (error.retryAfterMs ?? 0) >= giveUpAt) throw error;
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

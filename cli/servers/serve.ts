import { unlessAborted } from "../../lib/background/abort.js";
import { Interrupted } from "../failure.js";
import { listenForInterrupts } from "../interrupts.js";
import { note } from "../terminal/screen.js";

interface Running {
  /** Rejects if it dies by itself. */
  failure?: Promise<never>;
  stop(): Promise<void>;
}

const NEVER = new Promise<never>(() => {});

/** Starts something, keeps it until Ctrl-C or SIGTERM, and then stops it in good order. */
export async function serve<Server extends Running>(
  start: (signal: AbortSignal) => Promise<Server>,
  whenReady?: (server: Server) => Promise<void> | void,
): Promise<void> {
  const signal = listenForInterrupts();
  signal.addEventListener("abort", () => {
    if (process.stderr.isTTY) note("\nStopping… Press Ctrl-C again to hurry.");
  });
  // The local servers run apart from this process, so they alone would not keep it alive.
  const keepAlive = setInterval(() => {}, 60_000);
  let server: Server | undefined;
  try {
    server = await start(signal);
    signal.throwIfAborted();
    await whenReady?.(server);
    await unlessAborted(server.failure ?? NEVER, signal);
  } catch (error) {
    // An installer hears the same Ctrl-C, and fails in its own way.
    if (!(signal.reason instanceof Interrupted)) throw error;
  } finally {
    await server?.stop();
    clearInterval(keepAlive);
  }
}

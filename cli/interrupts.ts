import { Interrupted } from "./failure.js";
import { live } from "./terminal/screen.js";

/** npm passes on the Ctrl-C that the terminal has already sent, so one press can arrive twice. */
const ECHO_MS = 300;

/**
 * Aborts on the first Ctrl-C or SIGTERM, for the command to wind down. The second exits at once, and
 * leaves the local servers to be stopped as after a crash.
 */
export function listenForInterrupts(): AbortSignal {
  const controller = new AbortController();
  let firstAt: number | undefined;
  function interrupt(name: NodeJS.Signals): void {
    const interrupted = new Interrupted(name);
    firstAt ??= performance.now();
    if (performance.now() - firstAt < ECHO_MS) {
      controller.abort(interrupted);
    } else {
      live([]);
      process.exit(interrupted.exitCode);
    }
  }
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  return controller.signal;
}

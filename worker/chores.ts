import { setTimeout as delay } from "node:timers/promises";
import type { Log } from "../lib/telemetry/log.js";

export interface Chore {
  name: string;
  everyMs: number;
  run(): Promise<unknown>;
}

/** Repeats each chore until `signal` aborts. A failure is logged once, and the next round tries again. */
export async function doChores(chores: Chore[], log: Log, signal: AbortSignal): Promise<void> {
  await Promise.all(
    chores.map(async ({ name, everyMs, run }) => {
      let failing = false;
      while (!signal.aborted) {
        try {
          await run();
          failing = false;
        } catch (error) {
          if (!failing && !signal.aborted)
            log.warn({ error, chore: name }, "A chore failed and will be tried again");
          failing = true;
        }
        await delay(everyMs, undefined, { signal }).catch(() => {});
      }
    }),
  );
}

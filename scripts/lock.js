import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { report, root } from "./project.js";

/**
 * Runs `work` while no other command sets up this checkout. On Linux the lock is the name of a socket,
 * which the system frees however its holder ends.
 * @param {() => Promise<void>} work
 */
export async function withCheckoutLock(work) {
  if (process.platform !== "linux") return work();
  const name = `\0soundcheck-${createHash("sha256").update(root).digest("hex")}`;
  const lock = createServer();
  for (let tries = 0; !(await take(lock, name)); tries++) {
    if (tries === 10) report("Waiting for another command to finish setting up…");
    await delay(100);
  }
  await work().finally(() => lock.close());
}

/**
 * @param {import("node:net").Server} lock
 * @param {string} name
 */
async function take(lock, name) {
  try {
    await once(lock.listen(name), "listening");
    return true;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code === "EADDRINUSE") return false;
    throw error;
  }
}

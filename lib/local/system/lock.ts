import { mkdirSync, readlinkSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { hasCode, namesIn } from "./files.js";
import { identify, isRunning } from "./processes.js";

const FREE = "free";
const POLL_MS = 25;

/**
 * Runs `work` while no other caller, in any process, holds the lock in `folder`.
 *
 * The lock is a series of numbered links, of which the highest names the holder. Taking it means
 * creating the next number, which only one caller can do. A dead holder is thus passed over and never
 * removed, so two callers that both find it dead cannot both win.
 */
export async function withLock<Result>(folder: string, work: () => Promise<Result>): Promise<Result> {
  mkdirSync(folder, { recursive: true });
  for (;;) {
    const turn = tryToTake(folder);
    if (turn !== null) return work().finally(() => link(folder, turn + 1, FREE));
    await delay(POLL_MS);
  }
}

function tryToTake(folder: string): number | null {
  const last = lastTurn(folder);
  const turn = last + 1;
  if (isHeld(folder, last) || !link(folder, turn, JSON.stringify(identify(process.pid)))) return null;
  // A slow caller can create a number that others have already used and cleared away.
  if (lastTurn(folder) !== turn) return null;
  for (const old of turns(folder)) if (old < turn) rmSync(join(folder, String(old)), { force: true });
  return turn;
}

function turns(folder: string): number[] {
  return namesIn(folder).map(Number).filter(Number.isInteger);
}

function lastTurn(folder: string): number {
  return Math.max(0, ...turns(folder));
}

function isHeld(folder: string, turn: number): boolean {
  try {
    const holder = readlinkSync(join(folder, String(turn)));
    return holder !== FREE && isRunning(JSON.parse(holder));
  } catch (error) {
    if (hasCode(error, "ENOENT")) return false;
    throw error;
  }
}

/** A symbolic link appears together with its content, or not at all. */
function link(folder: string, turn: number, holder: string): boolean {
  try {
    symlinkSync(holder, join(folder, String(turn)));
    return true;
  } catch (error) {
    if (hasCode(error, "EEXIST")) return false;
    throw error;
  }
}

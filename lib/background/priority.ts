import { getPriority, setPriority } from "node:os";

const GIVING_WAY = 10;

/** Lets other work have the processor first. On Linux this holds for the calling thread, elsewhere for its process. */
export function giveWay(): void {
  setPriority(Math.max(getPriority(), GIVING_WAY));
}

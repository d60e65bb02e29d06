import { homedir } from "node:os";
import { join } from "node:path";

export const isRoot: boolean = process.getuid?.() === 0;

/** Where the data is kept when `SOUNDCHECK_HOME` is not set. */
export function defaultHome(): string {
  return join(process.env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "soundcheck");
}

/** Where downloaded programs are kept, for every home of this user. */
export function cacheFolder(): string {
  // Root runs Postgres as another user, who cannot reach a program under root's home.
  const shared = isRoot ? "/var/cache" : process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  return join(shared, "soundcheck");
}

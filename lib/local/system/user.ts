import { homedir } from "node:os";
import { join } from "node:path";
import { run } from "./run.js";

export interface Account {
  uid: number;
  gid: number;
}

/** The user that runs Postgres in root's place, since it refuses root. None for an ordinary user. */
export async function postgresAccount(): Promise<Account | undefined> {
  if (!isRoot) return undefined;
  return accountOf("postgres").catch(() => accountOf("nobody"));
}

async function accountOf(name: string): Promise<Account> {
  const [uid, gid] = await Promise.all([run("id", ["-u", name]), run("id", ["-g", name])]);
  return { uid: Number(uid), gid: Number(gid) };
}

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

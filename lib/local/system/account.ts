import { isRoot } from "./folders.js";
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

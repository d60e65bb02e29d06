import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { namesIn } from "../system/files.js";
import { run } from "../system/run.js";
import type { Account } from "../system/user.js";
import { cachedBinFolders, type Report } from "./cache.js";
import { installFromConda } from "./conda.js";
import { findPrograms, obtain } from "./find.js";
import { installCommand, offerToInstall } from "./package-manager.js";

export interface PostgresInstallation {
  bin: string;
  major: number;
  hasVector: boolean;
}

interface Wanted {
  /** The version that wrote the existing data, if there is any. */
  major: number | undefined;
  account: Account | undefined;
  report: Report;
}

const OLDEST_MAJOR = 14;
const INSTALLED_MAJOR = 18;

/** Packages keep each version in a folder of its own, off `PATH`: its parent, and how its name begins. */
const VERSIONED_FOLDERS = [
  ["/usr/lib/postgresql", ""],
  ["/usr", "pgsql-"],
  ["/usr/local", "pgsql"],
  ["/opt/homebrew/opt", "postgresql"],
  ["/usr/local/opt", "postgresql"],
  ["/home/linuxbrew/.linuxbrew/opt", "postgresql"],
  ["/Applications/Postgres.app/Contents/Versions", ""],
] as const;

/** The folder of Postgres's programs, installed if need be. */
export async function ensurePostgres({ major, account, report }: Wanted): Promise<string> {
  const find = async (): Promise<PostgresInstallation | undefined> =>
    choosePostgres(await installations(account), major);
  const version = major ?? INSTALLED_MAJOR;
  const fromConda = (...extensions: string[]): Promise<void> =>
    installFromConda(`postgres-${version}`, [`postgresql=${version}`, ...extensions], report);
  const systemPackage = {
    brew: `postgresql@${version} pgvector`,
    apt: major ? `postgresql-${major}` : "postgresql",
    dnf: "postgresql-server",
  };

  const installed = await find();
  // New data is worth a download for pgvector. Existing data has done without it so far.
  if (installed && (installed.hasVector || major)) return installed.bin;
  await fromConda("pgvector");
  const found = await obtain(find, [fromConda, () => offerToInstall(systemPackage, report)]);
  if (found) return found.bin;

  const problem = major
    ? `The data in SOUNDCHECK_HOME can only be opened by Postgres ${major}, which is not installed.`
    : `Postgres ${OLDEST_MAJOR} or later is not installed.`;
  const command = installCommand(systemPackage);
  throw new Error(
    `${problem} Set DATABASE_URL to a server, or ${command ? `run: ${command}` : "install it."}`,
  );
}

/** Only the data's own major version will do. Among those that will: one with pgvector, then the newest. */
export function choosePostgres(
  candidates: PostgresInstallation[],
  dataMajor: number | undefined,
): PostgresInstallation | undefined {
  return candidates
    .filter(({ major }) => (dataMajor ? major === dataMajor : major >= OLDEST_MAJOR))
    .sort((a, b) => Number(b.hasVector) - Number(a.hasVector) || b.major - a.major)[0];
}

async function installations(account: Account | undefined): Promise<PostgresInstallation[]> {
  const versioned = VERSIONED_FOLDERS.flatMap(([parent, prefix]) =>
    namesIn(parent)
      .filter((name) => name.startsWith(prefix))
      .map((name) => join(parent, name, "bin")),
  );
  const programs = findPrograms("postgres", [...versioned, ...cachedBinFolders()]);
  const folders = new Set(programs.map((program) => dirname(realpathSync(program))));
  return (await Promise.all([...folders].map((bin) => inspect(bin, account)))).flat();
}

/** Nothing, if the user that would run this installation cannot. */
async function inspect(bin: string, account: Account | undefined): Promise<PostgresInstallation[]> {
  const ask = (program: string, option: string): Promise<string> =>
    run(join(bin, program), [option], { ...account, cwd: "/", env: { LC_ALL: "C" } }).catch(() => "");
  const [banner, shared] = await Promise.all([ask("postgres", "--version"), ask("pg_config", "--sharedir")]);
  const major = Number(/\(PostgreSQL\) (\d+)/.exec(banner)?.[1]);
  if (!major || !existsSync(join(bin, "initdb"))) return [];
  return [
    { bin, major, hasVector: shared !== "" && existsSync(join(shared, "extension", "vector.control")) },
  ];
}

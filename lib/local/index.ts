import { accessSync, constants, existsSync, mkdirSync, realpathSync } from "node:fs";
import type { Report } from "./programs/cache.js";
import { ServerLease } from "./servers/lease.js";
import { databaseUrlOf, postgresServer } from "./servers/postgres.js";
import { SharedServer } from "./servers/shared-server.js";
import { temporalAddressOf, temporalServer, temporalUiUrlOf } from "./servers/temporal.js";
import { setUpNamespace } from "./servers/temporal-admin.js";

export { ensureEspeak } from "./programs/espeak.js";
export { defaultHome } from "./system/user.js";

export interface LocalServicesOptions {
  home: string;
  /** An existing server, in place of a local one. */
  temporalAddress?: string | undefined;
  /** An existing server, in place of a local one. */
  databaseUrl?: string | undefined;
  namespace: string;
  retentionDays: number;
  /** False leaves the usual ports to others, as a throwaway stack should. */
  usualPorts?: boolean;
  report: Report;
}

export interface ServiceAddresses {
  temporalAddress: string;
  temporalUiUrl: string | null;
  databaseUrl: string;
}

export interface LocalServices extends ServiceAddresses {
  /** Stops the local servers, unless another process still uses them. */
  stop(): Promise<void>;
}

export type ServerName = "postgres" | "temporal";

export interface LocalServer extends Pick<LocalServices, "stop"> {
  address: string;
}

export interface RunningServices extends ServiceAddresses {
  temporalUiUrl: string;
  pids: { temporal: number; postgres: number };
}

/** Starts whichever of Temporal and Postgres was not given, or joins those that already run in `home`. */
export async function startLocalServices(options: LocalServicesOptions): Promise<LocalServices> {
  const { temporalAddress, databaseUrl } = options;
  if (temporalAddress && databaseUrl) {
    return { temporalAddress, temporalUiUrl: null, databaseUrl, stop: async () => {} };
  }
  const home = openHome(options.home);
  const lease = new ServerLease(home, options.report);
  const [temporal, postgres] = await Promise.allSettled([
    startTemporal(lease, { ...options, home }),
    startPostgres(lease, { ...options, home }),
  ]);
  if (temporal.status === "fulfilled" && postgres.status === "fulfilled") {
    return { ...temporal.value, databaseUrl: postgres.value, stop: () => lease.end() };
  }
  await lease.end();
  const causes = [temporal, postgres].flatMap((start): Error[] =>
    start.status === "rejected" ? [start.reason] : [],
  );
  throw new AggregateError(causes, causes.map(({ message }) => message).join("\n"));
}

/** The same for one server, leaving the other alone. */
export async function startLocalServer(
  only: ServerName,
  options: LocalServicesOptions,
): Promise<LocalServer> {
  const given = only === "postgres" ? options.databaseUrl : options.temporalAddress;
  if (given) return { address: given, stop: async () => {} };
  const home = openHome(options.home);
  const lease = new ServerLease(home, options.report);
  try {
    const address =
      only === "postgres"
        ? await startPostgres(lease, { ...options, home })
        : (await startTemporal(lease, { ...options, home })).temporalAddress;
    return { address, stop: () => lease.end() };
  } catch (error) {
    await lease.end();
    throw error;
  }
}

/** The stack that runs in `home` at this moment, if both its servers do. */
export async function findLocalServices(home: string): Promise<RunningServices | null> {
  if (!existsSync(home)) return null;
  const temporal = new SharedServer(realpathSync(home), "Temporal").running();
  const postgres = new SharedServer(realpathSync(home), "Postgres").running();
  if (!temporal || !postgres) return null;
  return {
    temporalAddress: temporalAddressOf(temporal.launch),
    temporalUiUrl: temporalUiUrlOf(temporal.launch),
    databaseUrl: databaseUrlOf(postgres.launch),
    pids: { temporal: temporal.process.pid, postgres: postgres.process.pid },
  };
}

async function startTemporal(
  lease: ServerLease,
  { temporalAddress, home, namespace, retentionDays, usualPorts = true, report }: LocalServicesOptions,
): Promise<Omit<ServiceAddresses, "databaseUrl">> {
  if (temporalAddress) return { temporalAddress, temporalUiUrl: null };
  const { launch } = await lease.use("Temporal", temporalServer(home, namespace, report), usualPorts);
  await setUpNamespace(temporalAddressOf(launch), namespace, retentionDays);
  return { temporalAddress: temporalAddressOf(launch), temporalUiUrl: temporalUiUrlOf(launch) };
}

async function startPostgres(
  lease: ServerLease,
  { databaseUrl, home, usualPorts = true, report }: LocalServicesOptions,
): Promise<string> {
  if (databaseUrl) return databaseUrl;
  const { launch } = await lease.use("Postgres", postgresServer(home, report), usualPorts);
  return databaseUrlOf(launch);
}

/** The one true path of the folder, by whichever name each process knows it. */
function openHome(home: string): string {
  try {
    mkdirSync(home, { recursive: true, mode: 0o700 });
    accessSync(home, constants.W_OK);
    return realpathSync(home);
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    throw new Error(`Data cannot be kept in ${home} (${code}). Set SOUNDCHECK_HOME to a folder of yours.`, {
      cause,
    });
  }
}

import type { Settings } from "../../lib/config/settings.js";
import { Database } from "../../lib/store/database.js";
import { describeServer, type PostgresServer } from "../../lib/store/server.js";
import { Temporal } from "../../lib/temporal/temporal.js";
import { clientOf, mayStartServer, probe } from "../address.js";
import { blamePostgres, requireTemporal } from "../servers/backend.js";
import { counted } from "../views/words.js";
import type { Outcome } from "./finding.js";

const NOT_RUNNING: Outcome = {
  state: "note",
  detail: "Not running. Soundcheck starts it when needed, and installs it the first time.",
};

export async function checkApi(settings: Settings): Promise<Outcome> {
  const client = clientOf(settings);
  const status = await probe(client);
  if (!status) {
    if (mayStartServer(settings))
      return { state: "note", detail: `Not running at ${client.url}. \`soundcheck start\` starts it.` };
    throw new Error(`Nothing answers at ${client.url}. Start it, or check SOUNDCHECK_URL.`);
  }
  if (status.workers === 0)
    throw new Error(`${client.url} has no worker. Start one with \`soundcheck worker\`.`);
  return {
    state: "ok",
    detail: `Version ${status.version} at ${client.url}, with ${counted(status.workers, "worker")}.`,
  };
}

export async function checkTemporal(given: Settings, address: string | undefined): Promise<Outcome> {
  if (!address) return NOT_RUNNING;
  const settings = { ...given, TEMPORAL_ADDRESS: address };
  const temporal = new Temporal(settings);
  await requireTemporal({ temporal, settings }).finally(() => temporal.close());
  return { state: "ok", detail: `At ${address}, namespace ${settings.TEMPORAL_NAMESPACE}.` };
}

/** Null if it is not running. */
export async function examinePostgres(url: string | undefined): Promise<PostgresServer | null> {
  if (!url) return null;
  const database = new Database({ url });
  return describeServer(database)
    .catch(blamePostgres)
    .finally(() => database.close());
}

export function postgresOutcome(server: PostgresServer | null): Outcome {
  if (!server) return NOT_RUNNING;
  const { version, vectorProblem } = server;
  if (vectorProblem) return { state: "note", detail: `Version ${version}. ${vectorProblem}` };
  return { state: "ok", detail: `Version ${version}, with pgvector.` };
}

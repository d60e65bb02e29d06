import { loadSettings, type Settings } from "../../lib/config/settings.js";
import { defaultHome, findLocalServices } from "../../lib/local/index.js";
import { findProgram } from "../../lib/local/programs/find.js";
import { mayStartServer } from "../address.js";
import { explain } from "../failure.js";
import { PLAYERS } from "../turns/players.js";
import { attempt, type Finding } from "./finding.js";
import { checkProviders } from "./providers.js";
import { checkApi, checkTemporal, examinePostgres, postgresOutcome } from "./servers.js";

/** Tries all that Soundcheck stands on. It starts no server, downloads nothing and changes nothing. */
export async function examine(): Promise<Finding[]> {
  let settings: Settings;
  try {
    settings = loadSettings();
  } catch (error) {
    return [{ name: "Settings", state: "failed", detail: explain(error) }];
  }
  const findings = await Promise.all([
    attempt("Soundcheck", () => checkApi(settings)),
    // What a server on another machine stands on is not in these settings.
    mayStartServer(settings) ? examineThisMachine(settings) : [],
  ]);
  return [...findings.flat(), findPlayer()];
}

async function examineThisMachine(settings: Settings): Promise<Finding[]> {
  const local = await findLocalServices(settings.SOUNDCHECK_HOME ?? defaultHome());
  const postgres = examinePostgres(settings.DATABASE_URL ?? local?.databaseUrl);
  const server = await postgres.catch(() => null);
  const findings = await Promise.all([
    attempt("Temporal", () => checkTemporal(settings, settings.TEMPORAL_ADDRESS ?? local?.temporalAddress)),
    attempt("Postgres", () => postgres.then(postgresOutcome)),
    checkProviders(settings, server?.vectorProblem ?? null).catch(
      (error): Finding => ({ name: "Providers", state: "failed", detail: explain(error) }),
    ),
  ]);
  return findings.flat();
}

function findPlayer(): Finding {
  const player = Object.keys(PLAYERS).find((program) => findProgram(program));
  if (player) return { name: "Player", state: "ok", detail: `${player} is installed.` };
  return {
    name: "Player",
    state: "note",
    detail: "None is installed, so audio is saved. Install mpv or ffmpeg to hear it.",
  };
}

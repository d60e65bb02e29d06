import { Command } from "commander";
import { loadSettings } from "../../lib/config/settings.js";
import type { ProvidersInfo } from "../../lib/contract/status.js";
import type { RunningRoles } from "../servers/roles.js";
import { serve } from "../servers/serve.js";
import { type Look, stack } from "../terminal/look.js";
import { note, show } from "../terminal/screen.js";
import { labelled, providerLines } from "../views/providers.js";

interface Welcome {
  page: string;
  temporalAddress: string;
  temporal: string | null;
  providers: ProvidersInfo | null;
}

export function startCommand(): Command {
  return new Command("start")
    .description("run everything: Temporal, Postgres, a worker, the API and the web page")
    .action(start);
}

async function start(): Promise<void> {
  const settings = loadSettings();
  await serve(async (signal) => {
    note("Starting Soundcheck…");
    const { startRoles } = await import("../servers/roles.js");
    return startRoles(settings, { worker: true, api: true, logLevel: "warn", report: note, signal });
  }, welcome);
}

async function welcome({ url, backend }: RunningRoles): Promise<void> {
  const { workerReports } = await import("../../lib/store/workers.js");
  const { providers } = await workerReports(backend.database);
  const { TEMPORAL_ADDRESS: temporalAddress, TEMPORAL_UI_URL: temporal = null } = backend.settings;
  show({ page: url ?? "", temporalAddress, temporal, providers }, welcomeView);
}

function welcomeView({ page, temporalAddress, temporal, providers }: Welcome, look: Look): string[] {
  return stack(
    [`${look.paint("bold", "Soundcheck is ready.")} Open ${look.paint(["cyan", "underline"], page)}`],
    [
      `${labelled("Temporal", look)}${temporalAddress}`,
      ...(temporal ? [`${labelled("Temporal UI", look)}${temporal}`] : []),
      ...(providers ? providerLines(providers, look) : []),
    ],
    look.wrap(look.paint("dim", "`soundcheck chat` talks to it from another terminal. Ctrl-C stops it.")),
  );
}

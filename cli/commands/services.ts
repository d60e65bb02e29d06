import { Command } from "commander";
import { loadSettings } from "../../lib/config/settings.js";
import { serve } from "../servers/serve.js";
import { note, print } from "../terminal/screen.js";

export function servicesCommand(): Command {
  return new Command("services")
    .description("run only the local Temporal and Postgres, and print their addresses")
    .action(runServices);
}

async function runServices(): Promise<void> {
  const given = loadSettings();
  const { startServices } = await import("../servers/services.js");
  await serve(
    () => startServices(given, note),
    ({ settings }) => {
      print(`TEMPORAL_ADDRESS=${settings.TEMPORAL_ADDRESS}\nDATABASE_URL=${settings.DATABASE_URL}`);
      if (settings.TEMPORAL_UI_URL) note(`Temporal's Web UI is at ${settings.TEMPORAL_UI_URL}`);
    },
  );
}

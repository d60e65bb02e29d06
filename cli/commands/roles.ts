import { Command } from "commander";
import { loadSettings } from "../../lib/config/settings.js";
import { listenForInterrupts } from "../interrupts.js";
import { serve } from "../servers/serve.js";
import { note } from "../terminal/screen.js";

export function workerCommand(): Command {
  return new Command("worker")
    .description("run only a worker, which answers questions")
    .action(() => runRole({ worker: true, api: false }));
}

export function apiCommand(): Command {
  return new Command("api")
    .description("run only the API and the web page")
    .action(() => runRole({ worker: false, api: true }));
}

async function runRole(role: { worker: boolean; api: boolean }): Promise<void> {
  const settings = loadSettings();
  await serve(async (signal) => {
    const { startRoles } = await import("../servers/roles.js");
    return startRoles(settings, { ...role, logLevel: "info", report: note, signal });
  });
}

export function mcpCommand(): Command {
  return new Command("mcp")
    .description("serve other assistants over the Model Context Protocol")
    .action(async () => {
      const settings = loadSettings();
      const signal = listenForInterrupts();
      const { serveMcp } = await import("../mcp/server.js");
      await serveMcp(settings, signal);
    });
}

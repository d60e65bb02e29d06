import { Command } from "commander";
import { loadSettings } from "../../lib/config/settings.js";
import { listenForInterrupts } from "../interrupts.js";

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

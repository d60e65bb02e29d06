import { writeFile } from "node:fs/promises";
import { type Command, Option } from "commander";
import { requireWritable } from "../input/files.js";
import { type ConversationFlags, conversationCommand, examples } from "../options.js";
import { withConversation } from "../session.js";
import { printableJson } from "../terminal/safe.js";
import { note, print } from "../terminal/screen.js";

interface ExportFlags extends ConversationFlags {
  format?: "md" | "json";
  output?: string;
}

export function exportCommand(): Command {
  return conversationCommand("export")
    .description("print a topic as a Markdown report, or as data")
    .addOption(
      new Option("--format <format>", "default: md, unless --output ends in .json").choices(["md", "json"]),
    )
    .option("-o, --output <file>", "write to this file")
    .addHelpText("after", examples("soundcheck export --topic batteries --output batteries.md"))
    .action(exportTopic);
}

async function exportTopic(flags: ExportFlags): Promise<void> {
  const { output } = flags;
  const format = flags.json ? "json" : (flags.format ?? (output?.endsWith(".json") ? "json" : "md"));
  if (output !== undefined) requireWritable(output);
  await withConversation(flags, async (conversation) => {
    const text = await conversation.export(format);
    if (output === undefined)
      return print(format === "json" ? printableJson(JSON.parse(text)) : text.trimEnd());
    await writeFile(output, text);
    note(`Wrote ${output}`);
  });
}

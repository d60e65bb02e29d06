import { writeFile } from "node:fs/promises";
import { type Command, Option } from "commander";
import type { ConversationClient } from "../../client/index.js";
import { EXPORT_FORMATS, type ExportFormat } from "../../lib/contract/export.js";
import { UsageError } from "../failure.js";
import { requireWritable } from "../input/files.js";
import { turnNumbered } from "../lists.js";
import { asCount, type ConversationFlags, conversationCommand, examples } from "../options.js";
import { withConversation } from "../session.js";
import { printableJson } from "../terminal/safe.js";
import { note, print } from "../terminal/screen.js";

interface ExportFlags extends ConversationFlags {
  turn?: number;
  format?: ExportFormat;
  output?: string;
}

export function exportCommand(): Command {
  return conversationCommand("export")
    .description("export a topic or one report, as Markdown, HTML, a Word file or data")
    .option("--turn <number>", "only this turn, with footnotes", asCount)
    .addOption(
      new Option("--format <format>", "default: the ending of --output, else md").choices(EXPORT_FORMATS),
    )
    .option("-o, --output <file>", "write to this file")
    .addHelpText(
      "after",
      examples(
        "soundcheck export --topic batteries --output batteries.md",
        "soundcheck export --topic batteries --turn 3 --output report.docx",
      ),
    )
    .action(exportTopic);
}

async function exportTopic(flags: ExportFlags): Promise<void> {
  const { turn, output } = flags;
  const byEnding = EXPORT_FORMATS.find((ending) => output?.toLowerCase().endsWith(`.${ending}`));
  const format = flags.json ? "json" : (flags.format ?? byEnding ?? "md");
  if (output !== undefined) requireWritable(output);
  else if (format === "docx" && process.stdout.isTTY)
    throw new UsageError("A Word file cannot be shown here. Add --output report.docx");

  await withConversation(flags, async (conversation) => {
    const file = await exported(conversation, format, turn);
    const content = typeof file === "string" ? file : Buffer.from(await file.arrayBuffer());
    if (output !== undefined) {
      await writeFile(output, content);
      note(`Wrote ${output}`);
    } else if (typeof content === "string") {
      print(format === "json" ? printableJson(JSON.parse(content)) : content.trimEnd());
    } else {
      process.stdout.write(content);
    }
  });
}

async function exported(
  conversation: ConversationClient,
  format: ExportFormat,
  number?: number,
): Promise<string | Blob> {
  if (number === undefined) return conversation.export(format);
  const turn = await turnNumbered(conversation, number);
  return format === "json" ? JSON.stringify(turn, null, 2) : conversation.exportTurn(turn.id, format);
}

import type { Command } from "commander";
import { EXIT } from "../failure.js";
import { findDocuments } from "../input/walk.js";
import { type ConversationFlags, conversationCommand, examples } from "../options.js";
import { conversationOf, withSession } from "../session.js";
import { show } from "../terminal/screen.js";
import { type Uploads, uploadFiles } from "../upload.js";
import { counted } from "../views/words.js";

export function addCommand(): Command {
  return conversationCommand("add")
    .description("add files, folders or web addresses to a topic")
    .argument(
      "<paths...>",
      "documents, spreadsheets, slides, e-mails, scans, recordings, folders or addresses",
    )
    .option("--replace", "let a file replace the document of the same name")
    .addHelpText(
      "after",
      examples(
        "soundcheck add --topic batteries report.pdf notes/",
        "soundcheck add https://example.org/annual-report",
      ),
    )
    .action(add);
}

async function add(paths: string[], flags: ConversationFlags & { replace?: boolean }): Promise<void> {
  const found = findDocuments(paths);
  await withSession({ worker: true }, async (session) => {
    const uploads = await uploadFiles(conversationOf(session, flags), found, session.signal, flags);
    show(uploads, tally, flags);
    if (uploads.refused.length > 0) process.exitCode = EXIT.refusedFile;
  });
}

function tally({ documents, refused, skipped }: Uploads): string[] {
  const parts = [
    `Added ${counted(documents.length, "document")}`,
    refused.length > 0 && `refused ${refused.length}`,
    skipped.length > 0 && `skipped ${skipped.length}`,
  ];
  return [`${parts.filter(Boolean).join(", ")}.`];
}

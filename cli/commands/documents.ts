import { Command } from "commander";
import type { Document } from "../../client/index.js";
import { EXIT } from "../failure.js";
import { pick, shortId } from "../lists.js";
import { type ConversationFlags, conversationCommand, examples } from "../options.js";
import { conversationOf, withConversation, withSession } from "../session.js";
import type { Look } from "../terminal/look.js";
import { oneLine } from "../terminal/safe.js";
import { note, show } from "../terminal/screen.js";
import { spinning } from "../terminal/spinner.js";
import { extent, isRefusal } from "../upload.js";

export function documentsCommand(): Command {
  return new Command("documents")
    .description("list, read again or remove a topic's documents")
    .addCommand(conversationCommand("list").description("list them").action(list), { isDefault: true })
    .addCommand(
      conversationCommand("remove")
        .description("remove documents; past turns keep their quotes")
        .argument("<documents...>", "their names or ids")
        .action(remove),
    )
    .addCommand(
      conversationCommand("reread")
        .description("read kept files again, and fetch addresses again")
        .argument("[documents...]", "their names or ids; all if none is given")
        .action(reread),
    )
    .addHelpText(
      "after",
      examples(
        "soundcheck documents --topic batteries",
        "soundcheck documents remove report.pdf --topic batteries",
      ),
    );
}

function list(flags: ConversationFlags): Promise<void> {
  return withConversation(flags, async (conversation) => {
    show({ documents: await conversation.documents() }, documentsView, flags);
  });
}

function remove(names: string[], flags: ConversationFlags): Promise<void> {
  return withConversation(flags, async (conversation) => {
    const documents = await conversation.documents();
    const removed = [...new Set(names.map((name) => pick(documents, name, "document")))];
    for (const { id } of removed) await conversation.deleteDocument(id);
    show({ removed }, (result) => result.removed.map(({ name }) => `Removed ${oneLine(name)}`), flags);
  });
}

function reread(names: string[], flags: ConversationFlags): Promise<void> {
  return withSession({ worker: true }, async (session) => {
    const conversation = conversationOf(session, flags);
    const all = await conversation.documents();
    const chosen = names.length > 0 ? names.map((name) => pick(all, name, "document")) : all;
    for (const { id, title } of chosen) {
      try {
        await spinning(`Reading ${title}…`, () =>
          conversation.readDocumentAgain(id, { signal: session.signal }),
        );
      } catch (error) {
        if (!isRefusal(error)) throw error;
        note(oneLine(`✗ ${title} was not read again: ${error.message}`), "red");
        process.exitCode = EXIT.refusedFile;
      }
    }
    show({ documents: await conversation.documents() }, documentsView, flags);
  });
}

function documentsView({ documents }: { documents: Document[] }, look: Look): string[] {
  if (documents.length === 0) return ["This topic has no document. `soundcheck add` adds some."];
  const rows = documents.map((document) => [
    shortId(document),
    document.status === "ready" ? extent(document) : document.status,
    [document.title, document.url, document.error].filter(Boolean).join(" · "),
  ]);
  return look.table(["ID", "HOLDS", "NAME"], rows);
}

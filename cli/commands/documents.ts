import { Command } from "commander";
import type { Document } from "../../client/index.js";
import { pick, shortId } from "../lists.js";
import { type ConversationFlags, conversationCommand, examples } from "../options.js";
import { withConversation } from "../session.js";
import type { Look } from "../terminal/look.js";
import { oneLine } from "../terminal/safe.js";
import { show } from "../terminal/screen.js";
import { extent } from "../upload.js";

export function documentsCommand(): Command {
  return new Command("documents")
    .description("list or remove a topic's documents")
    .addCommand(conversationCommand("list").description("list them").action(list), { isDefault: true })
    .addCommand(
      conversationCommand("remove")
        .description("remove documents; past turns keep their quotes")
        .argument("<documents...>", "their names or ids")
        .action(remove),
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

function documentsView({ documents }: { documents: Document[] }, look: Look): string[] {
  if (documents.length === 0) return ["This topic has no document. `soundcheck add` adds some."];
  const rows = documents.map((document) => [
    shortId(document),
    document.status === "ready" ? extent(document) : document.status,
    document.error ? `${document.name}: ${document.error}` : document.name,
  ]);
  return look.table(["ID", "HOLDS", "NAME"], rows);
}

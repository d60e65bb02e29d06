import { cancellationSignal } from "@temporalio/activity";
import { textOf } from "../../lib/documents/passages.js";
import { markFailed, markReady, pendingFile } from "../../lib/store/documents.js";
import { saveIndex } from "../../lib/store/passages.js";
import { storableText } from "../../lib/text/characters.js";
import type { Dependencies } from "../dependencies.js";
import { embedNextBatch } from "./embed.js";
import { buildIndex, splitSections } from "./indexing.js";

export interface DocumentActivities {
  readFile(documentId: string): Promise<void>;
  refuseDocument(documentId: string, reason: string): Promise<void>;
  /** Embeds for a while, and returns whether passages may be left. */
  embedSome(documentId: string | null): Promise<boolean>;
}

const EMBEDDING_SPELL_MS = 20_000;

export function documentActivities(dependencies: Dependencies): DocumentActivities {
  const { database, reader, embedder } = dependencies;
  return {
    async readFile(documentId) {
      const file = await pendingFile(database, documentId);
      if (!file) return;
      const { conversationId, name, bytes } = file;
      const { sections, pages, warnings } = await reader.read({ name, bytes, signal: cancellationSignal() });
      const passages = await splitSections(sections);
      const read = { text: storableText(textOf(sections)), pages, passages: passages.length, warnings };
      const document = { conversationId, documentId, title: name, passages };
      // Before the transaction, which Postgres would end if it stood idle for so long.
      const index = await buildIndex(document);
      await database.transaction(async (sql) => {
        if (await markReady(sql, documentId, read)) await saveIndex(sql, document, index);
      });
    },

    refuseDocument: (documentId, reason) => markFailed(database, documentId, reason),

    async embedSome(documentId) {
      if (!embedder) return false;
      const until = Date.now() + EMBEDDING_SPELL_MS;
      while (Date.now() < until) {
        const embedded = await embedNextBatch(
          { database, embedder },
          { documentId: documentId ?? undefined },
          cancellationSignal(),
        );
        if (embedded === 0) return false;
      }
      return true;
    },
  };
}

import { setImmediate as yieldToOthers } from "node:timers/promises";
import type { Section } from "../domain/document.js";
import { type PassageDraft, splitIntoPassages, textOf } from "../domain/passages.js";
import { storableText } from "../domain/storable.js";
import { markFailed, markReady, pendingFile } from "../store/documents.js";
import { indexPassages } from "../store/passages.js";
import type { Dependencies } from "./dependencies.js";
import { embedNextBatch } from "./evidence/embed.js";
import { durably } from "./steps/durably.js";

export interface DocumentActivities {
  readFile(documentId: string): Promise<void>;
  refuseDocument(documentId: string, reason: string): Promise<void>;
  /** Embeds for a while, and returns whether passages may be left. */
  embedSome(documentId: string | null): Promise<boolean>;
}

const EMBEDDING_SPELL_MS = 20_000;
/** Up to 200,000 characters, ending at a paragraph or else a line where there is one. */
const STRETCH = /[\s\S]{1,200000}$|[\s\S]{100000,200000}\n\n|[\s\S]{100000,200000}\n|[\s\S]{1,200000}/gu;

export function documentActivities(dependencies: Dependencies): DocumentActivities {
  const { database, reader, embedder } = dependencies;
  return {
    readFile: (documentId) =>
      durably(dependencies, async ({ signal }) => {
        const file = await pendingFile(database, documentId);
        if (!file) return;
        const { conversationId, name, bytes } = file;
        const { sections, pages, warnings } = await reader.read({ name, bytes, signal });
        const passages = await splitGently(sections);
        const read = { text: storableText(textOf(sections)), pages, passages: passages.length, warnings };
        await database.transaction(async (sql) => {
          if (!(await markReady(sql, documentId, read))) return;
          await indexPassages(sql, { conversationId, documentId, title: name, passages });
        });
      }),

    refuseDocument: (documentId, reason) => markFailed(database, documentId, reason),

    embedSome: (documentId) =>
      durably(dependencies, async ({ signal }) => {
        if (!embedder) return false;
        const until = Date.now() + EMBEDDING_SPELL_MS;
        while (Date.now() < until) {
          const embedded = await embedNextBatch(
            { database, embedder },
            { documentId: documentId ?? undefined },
            signal,
          );
          if (embedded === 0) return false;
        }
        return true;
      }),
  };
}

/** A stretch at a time, so that a huge file does not hold up other conversations' heartbeats. */
async function splitGently(sections: readonly Section[]): Promise<PassageDraft[]> {
  const passages: PassageDraft[] = [];
  for (const section of sections) {
    for (const [text] of section.text.matchAll(STRETCH)) {
      passages.push(...splitIntoPassages([{ ...section, text }]));
      await yieldToOthers();
    }
  }
  return passages;
}

import { cancellationSignal } from "@temporalio/activity";
import { fileTypeFromBuffer } from "file-type";
import { LIMITS } from "../../lib/contract/limits.js";
import { textOf } from "../../lib/documents/passages.js";
import {
  endIfUnchanged,
  fileToRead,
  findReading,
  markFailed,
  markReady,
  type Reading,
} from "../../lib/store/readings.js";
import { ownerOf, withinStorage } from "../../lib/store/usage.js";
import { storableText } from "../../lib/text/characters.js";
import type { Dependencies } from "../dependencies.js";
import { embedNextBatch } from "./embed.js";
import { buildIndex, splitSections } from "./indexing.js";

export interface DocumentActivities {
  /** Returns the id of the document that now holds the text. */
  readFile(readingId: string): Promise<string | null>;
  refuseDocument(readingId: string, reason: string): Promise<void>;
  /** Embeds for a while, and returns whether passages may be left. */
  embedSome(documentId: string | null): Promise<boolean>;
}

const EMBEDDING_SPELL_MS = 20_000;

export function documentActivities(dependencies: Dependencies): DocumentActivities {
  const { database, embedder } = dependencies;
  return {
    async readFile(readingId) {
      const reading = await findReading(database, readingId);
      if (reading) await read(dependencies, reading, cancellationSignal());
      return reading?.documentId ?? null;
    },

    async refuseDocument(readingId, reason) {
      const reading = await findReading(database, readingId);
      if (reading) await database.transaction((sql) => markFailed(sql, reading, reason));
    },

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

async function read(
  { database, reader, fetcher, policy }: Dependencies,
  reading: Reading,
  signal: AbortSignal,
): Promise<void> {
  const { id, documentId, conversationId, name, url } = reading;
  const fetched = url === null ? null : await fetcher(url, signal);
  if (fetched && (await database.transaction((sql) => endIfUnchanged(sql, reading, fetched.bytes)))) return;
  const bytes = fetched?.bytes ?? (await fileToRead(database, id));
  if (!bytes) return;
  const file = await reader.read({ name, ...fetched, bytes, signal });
  const title = (fetched && asName(file.title ?? fetched.name)) || name;
  const document = { conversationId, documentId, title, passages: await splitSections(file.sections) };
  // Before the transaction, which Postgres would end if it stood idle for so long.
  const result = {
    text: storableText(textOf(file.sections)),
    pages: file.pages,
    warnings: file.warnings,
    // Whatever has no signature was read as text, and is never served as a page.
    fileType: (await fileTypeFromBuffer(bytes).catch(() => undefined))?.mime ?? "text/plain",
    fetched: fetched ? { bytes, publishedOn: file.publishedOn ?? null } : undefined,
    document,
    index: await buildIndex(document),
  };
  // Only now is an address's size known.
  const user = await ownerOf(database, conversationId);
  await database.transaction((sql) =>
    withinStorage(sql, user, policy, () => markReady(sql, reading, result)),
  );
}

function asName(title: string): string {
  return storableText(title.replace(/[\s\p{Cc}]+/gu, " ").slice(0, LIMITS.documentNameCharacters)).trim();
}

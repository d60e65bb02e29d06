import { basename } from "node:path";
import { type ConversationClient, type Document, SoundcheckError } from "../client/index.js";
import { retrying } from "../client/retry.js";
import { LIMITS } from "../lib/contract/limits.js";
import { Failure } from "./failure.js";
import { readBytes } from "./input/files.js";
import type { Found } from "./input/walk.js";
import { oneLine } from "./terminal/safe.js";
import { note } from "./terminal/screen.js";
import { spinning } from "./terminal/spinner.js";
import { counted } from "./views/words.js";

export interface Uploads {
  documents: Document[];
  refused: { path: string; reason: string }[];
  skipped: Found["skipped"];
}

const REFUSALS = [400, 413, 415, 422];

/** Adds each file in turn, and says how it went. A refusal does not stop the rest. */
export async function uploadFiles(
  conversation: ConversationClient,
  { files, skipped }: Found,
  signal: AbortSignal,
): Promise<Uploads> {
  const uploads: Uploads = { documents: [], refused: [], skipped };
  for (const { path, reason } of skipped) note(oneLine(`- Skipped ${path}: ${reason}.`));
  for (const [index, path] of files.entries()) {
    const progress = files.length > 1 ? ` (${index + 1} of ${files.length})` : "";
    try {
      const document = await spinning(`Reading ${path}${progress}…`, () =>
        upload(conversation, path, signal),
      );
      uploads.documents.push(document);
      note(oneLine(`✓ Added ${path}: ${extent(document)}`), "green");
      for (const warning of document.warnings) note(`  ${oneLine(warning)}`, "yellow");
    } catch (error) {
      if (signal.aborted || !isRefusal(error)) throw error;
      uploads.refused.push({ path, reason: error.message });
      note(oneLine(`✗ Refused ${path}: ${error.message}`), "red");
    }
  }
  return uploads;
}

export function extent({ pages, passages }: Document): string {
  return [pages && counted(pages, "page"), passages && counted(passages, "passage")]
    .filter(Boolean)
    .join(", ");
}

function upload(conversation: ConversationClient, path: string, signal: AbortSignal): Promise<Document> {
  const bytes = readBytes(path, LIMITS.documentBytes);
  // The same bytes are stored once, so sending them again is harmless.
  return retrying(() => conversation.addDocument(basename(path), bytes, { signal }), { signal });
}

function isRefusal(error: unknown): error is Error {
  return error instanceof Failure || (error instanceof SoundcheckError && REFUSALS.includes(error.status));
}

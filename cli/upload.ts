import { basename } from "node:path";
import { type ConversationClient, type Document, SoundcheckError } from "../client/index.js";
import { retrying } from "../client/retry.js";
import { LIMITS } from "../lib/contract/limits.js";
import { Failure } from "./failure.js";
import { readBytes } from "./input/files.js";
import { type Found, isAddress } from "./input/walk.js";
import { oneLine } from "./terminal/safe.js";
import { note } from "./terminal/screen.js";
import { spinning } from "./terminal/spinner.js";
import { counted } from "./views/words.js";

export interface Uploads {
  documents: Document[];
  refused: { path: string; reason: string }[];
  skipped: Found["skipped"];
}

const REFUSALS = [400, 409, 413, 415, 422];

/** Adds each file or address in turn, and says how it went. A refusal does not stop the rest. */
export async function uploadFiles(
  conversation: ConversationClient,
  { files, skipped }: Found,
  signal: AbortSignal,
  { replace = false } = {},
): Promise<Uploads> {
  const uploads: Uploads = { documents: [], refused: [], skipped };
  for (const { path, reason } of skipped) note(oneLine(`- Skipped ${path}: ${reason}.`));
  for (const [index, path] of files.entries()) {
    const progress = files.length > 1 ? ` (${index + 1} of ${files.length})` : "";
    try {
      // Two files of one name from different folders must not replace each other.
      const isNamesake = uploads.documents.some(({ name }) => name === basename(path));
      const document = await spinning(`Reading ${path}${progress}…`, () =>
        upload(conversation, path, { signal, replace: replace && !isNamesake }),
      );
      uploads.documents.push(document);
      note(oneLine(`✓ Added ${path}: ${extent(document)}`), "green");
      for (const warning of document.warnings) note(`  ${oneLine(warning)}`, "yellow");
      if (document.nameTakenBy && !isNamesake)
        note("  To keep only this one, add it with `soundcheck add --replace`.", "yellow");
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

/** The same bytes or address are stored once, so sending them again is harmless. */
function upload(
  conversation: ConversationClient,
  path: string,
  options: { signal: AbortSignal; replace: boolean },
): Promise<Document> {
  if (isAddress(path)) return retrying(() => conversation.addAddress(path, options), options);
  const bytes = readBytes(path, LIMITS.documentBytes);
  return retrying(() => conversation.addDocument(basename(path), bytes, options), options);
}

export function isRefusal(error: unknown): error is Error {
  return error instanceof Failure || (error instanceof SoundcheckError && REFUSALS.includes(error.status));
}

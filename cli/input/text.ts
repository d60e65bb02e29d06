import { basename } from "node:path";
import { LIMITS } from "../../lib/contract/limits.js";
import { EXIT, explain, Failure, UsageError } from "../failure.js";
import { readBytes } from "./files.js";

/** Far more than any question or check may hold. */
const LIMIT_BYTES = 4 * 2 ** 20;

export async function readStandardInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > LIMIT_BYTES) throw new UsageError("Standard input is too long. Add long texts as documents.");
    chunks.push(chunk);
  }
  return decode(Buffer.concat(chunks), "Standard input");
}

export function readText(path: string, mostBytes = LIMIT_BYTES): Promise<string> {
  return decode(readBytes(path, mostBytes), path);
}

async function decode(bytes: Buffer, name: string): Promise<string> {
  const { decodeText } = await import("../../lib/documents/encoding.js");
  const text = decodeText(bytes);
  if (text === undefined) throw new UsageError(`${name} is not text in UTF-8. Save it as that.`);
  return text;
}

/** The text of any file that could be added as a document. */
export async function readDocument(path: string): Promise<string> {
  const bytes = readBytes(path, LIMITS.documentBytes);
  const { createReader } = await import("../../lib/documents/index.js");
  try {
    const { sections } = await createReader().read({
      name: basename(path),
      bytes,
      signal: new AbortController().signal,
    });
    return sections.map(({ heading, text }) => (heading ? `${heading}\n\n${text}` : text)).join("\n\n");
  } catch (error) {
    throw new Failure(`${path}: ${explain(error)}`, EXIT.refusedFile);
  }
}

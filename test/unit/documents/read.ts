import { textOf } from "../../../lib/documents/passages.js";
import { readFile } from "../../../lib/documents/read-file.js";

export function read(name: string, content: string | Uint8Array) {
  return readFile(name, typeof content === "string" ? Buffer.from(content) : content);
}

export async function readText(name: string, content: string | Uint8Array) {
  return textOf((await read(name, content)).sections);
}

export async function readParagraphs(name: string, content: string | Uint8Array) {
  return (await readText(name, content)).split("\n\n");
}

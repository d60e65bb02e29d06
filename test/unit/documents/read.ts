import { readFileSync } from "node:fs";
import { textOf } from "../../../lib/documents/passages.js";
import { readFile } from "../../../lib/documents/read-file.js";

export function read(name: string, content: string | Uint8Array) {
  return readFile(name, typeof content === "string" ? Buffer.from(content) : content, {
    ocrLanguages: ["eng"],
  });
}

export async function readText(name: string, content: string | Uint8Array) {
  return textOf((await read(name, content)).sections);
}

export async function readParagraphs(name: string, content: string | Uint8Array) {
  return (await readText(name, content)).split("\n\n");
}

export function fixture(name: string) {
  return readFileSync(new URL(`../../fixtures/files/${name}`, import.meta.url));
}

export function readFixture(name: string) {
  return readText(name, fixture(name));
}

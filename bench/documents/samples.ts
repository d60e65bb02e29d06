import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { createReader } from "../../lib/documents/index.js";
import { type Reader, UnreadableFileError } from "../../lib/documents/reader.js";

interface Sample {
  file: string;
  expect: "text" | "no-text" | "password";
  phrase: string;
  page?: number;
}

/** Reads the files in `files/` of a folder, and compares each with its line in `files.jsonl`. */
export async function checkSamples(folder: string) {
  const lines = (await readFile(join(folder, "files.jsonl"), "utf8")).trim().split("\n");
  const reader = createReader();
  const wrong: string[] = [];
  for (const sample of lines.map((line): Sample => JSON.parse(line))) {
    const bytes = await readFile(join(folder, "files", sample.file));
    if (!(await isAsExpected(reader, sample, bytes))) wrong.push(sample.file);
  }
  return { files: lines.length, right: lines.length - wrong.length, wrong };
}

async function isAsExpected(reader: Reader, { file, expect, phrase, page }: Sample, bytes: Buffer) {
  try {
    const { sections } = await reader.read({ name: file, bytes, signal: new AbortController().signal });
    if (expect === "no-text") return sections.every(({ ocr }) => ocr);
    const found = sections.some(
      (section) => section.page === page && plain(section.text).includes(plain(phrase)),
    );
    return expect === "text" && found;
  } catch (error) {
    if (!(error instanceof UnreadableFileError)) throw error;
    return expect === "password" && /password/.test(error.message);
  }
}

function plain(text: string) {
  return text
    .normalize("NFKC")
    .replace(/\p{Bidi_Control}/gu, "")
    .replace(/\s+/g, " ");
}

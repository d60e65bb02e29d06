import { fileURLToPath } from "node:url";
import type { PDFDocumentProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { LIMITS } from "../../contract/limits.js";
import type { ReadFile, ReadOptions } from "../reader.js";
import { refusals } from "../refusals.js";
import { withoutRunningLines } from "./margins.js";
import { getDocument, VerbosityLevel } from "./pdfjs.js";
import { readPage } from "./read-page.js";
import { sectionsOfPages } from "./sections.js";
import type { Flaw, Page } from "./spans.js";

const FLAW_WARNINGS: Record<Flaw, (pages: string) => string> = {
  scanned: (pages) =>
    `No text was read from the pictures on ${pages}. OCR needs clear print, and at most ${LIMITS.ocrPages} such pages in a file.`,
  unmapped: (pages) =>
    `Letters are missing on ${pages}, whose fonts do not say what they draw. Add the file that the PDF was made from, if you have it.`,
  damaged: (pages) => `The file is damaged on ${pages}, which could not be read.`,
};

export async function readPdf(bytes: Buffer, { ocrLanguages }: ReadOptions): Promise<ReadFile> {
  const pages = await withOcr(await readPages(bytes), bytes, ocrLanguages);
  const sections = sectionsOfPages(withoutRunningLines(pages)).map((section) =>
    pages[(section.page ?? 0) - 1]?.ocr ? { ...section, ocr: true } : section,
  );
  const flawed = (flaw: Flaw): number[] =>
    pages.filter((page) => page.flaw === flaw).map(({ number }) => number);
  if (sections.length === 0) {
    if (flawed("damaged").length > 0) throw refusals.damaged("PDF");
    throw refusals.noWordsSeen();
  }
  const warnings = (Object.keys(FLAW_WARNINGS) as Flaw[])
    .filter((flaw) => flawed(flaw).length > 0)
    .map((flaw) => FLAW_WARNINGS[flaw](namePages(flawed(flaw))));
  return { sections, pages: pages.length, warnings };
}

async function readPages(bytes: Buffer): Promise<Page[]> {
  const pdf = await open(bytes);
  try {
    if (pdf.numPages > LIMITS.documentPages) throw refusals.tooManyPages(pdf.numPages);
    const pages: Page[] = [];
    for (let number = 1; number <= pdf.numPages; number++) pages.push(await readPage(pdf, number));
    return pages;
  } finally {
    await pdf.destroy();
  }
}

async function withOcr(pages: Page[], bytes: Buffer, languages: readonly string[]): Promise<Page[]> {
  if (!pages.some(({ flaw }) => flaw === "scanned" || flaw === "unmapped")) return pages;
  const { withScansRead } = await import("./scans.js");
  const pdf = await open(bytes, LIMITS.picturePixels);
  return withScansRead(pages, pdf, languages).finally(() => pdf.destroy());
}

/** Pictures are decoded only for OCR. */
async function open(bytes: Buffer, maxImageSize = 0): Promise<PDFDocumentProxy> {
  const dataFolder = (name: string): string =>
    `${fileURLToPath(new URL(name, import.meta.resolve("pdfjs-dist/package.json")))}/`;
  try {
    return await getDocument({
      data: new Uint8Array(bytes),
      cMapUrl: dataFolder("cmaps"),
      standardFontDataUrl: dataFolder("standard_fonts"),
      isEvalSupported: false,
      wasmUrl: dataFolder("wasm"),
      maxImageSize,
      verbosity: VerbosityLevel.ERRORS,
    }).promise;
  } catch (error) {
    throw error instanceof Error && error.name === "PasswordException" ? refusals.password() : error;
  }
}

/** "page 3", or "pages 2, 3, 7-9". */
function namePages(numbers: readonly number[]): string {
  const runs: number[][] = [];
  for (const number of numbers) {
    const run = runs.at(-1);
    if (run?.at(-1) === number - 1) run.push(number);
    else runs.push([number]);
  }
  const names = runs.map((run) => (run.length > 2 ? `${run[0]}-${run.at(-1)}` : run.join(", ")));
  return `${numbers.length > 1 ? "pages" : "page"} ${names.join(", ")}`;
}

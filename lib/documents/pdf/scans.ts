import type { PDFDocumentProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import sharp, { type Sharp } from "sharp";
import { LIMITS } from "../../contract/limits.js";
import { lengthOf, recognize, scaleFor } from "../ocr/recognize.js";
import { refusals } from "../refusals.js";
import { linesOf } from "./read-page.js";
import type { Page } from "./spans.js";

/** PDF.js makes its own canvases, and leaves their type open. */
interface CanvasFactory {
  create(width: number, height: number): { context: CanvasRenderingContext2D };
}

/** Reads by OCR the pages that are pictures, or whose fonts do not say which letters they draw. */
export async function withScansRead(
  pages: readonly Page[],
  pdf: PDFDocumentProxy,
  languages: readonly string[],
): Promise<Page[]> {
  const scans = pages.filter(needsOcr);
  if (scans.length > LIMITS.ocrPages) {
    // The typed pages of a mixed file are worth having, with a warning about the rest.
    if (scans.length < pages.length) return [...pages];
    throw refusals.tooManyScans(scans.length);
  }
  const pictures = scans.map((page) => () => pictureOf(pdf, page.number));
  const words = await recognize(pictures, languages);
  return pages.map((page) => {
    const read: Page = { number: page.number, lines: linesOf(words[scans.indexOf(page)] ?? []), ocr: true };
    // A title beside a photo is exact as it was typed, and OCR would add nothing to it.
    return lengthOf(read.lines) > lengthOf(page.lines) * 1.5 ? read : page;
  });
}

function needsOcr({ flaw, lines }: Page): boolean {
  return flaw === "scanned" || (flaw === "unmapped" && lines.length === 0);
}

async function pictureOf(pdf: PDFDocumentProxy, number: number): Promise<Sharp> {
  const page = await pdf.getPage(number);
  const viewport = page.getViewport({ scale: scaleFor(page.getViewport({ scale: 1 })) });
  const [width, height] = [Math.ceil(viewport.width), Math.ceil(viewport.height)];
  const { context } = (pdf.canvasFactory as CanvasFactory).create(width, height);
  await page.render({ canvas: context.canvas, viewport }).promise;
  page.cleanup();
  const { data } = context.getImageData(0, 0, width, height);
  // A canvas is freed late, as it lies outside the heap.
  context.canvas.width = context.canvas.height = 1;
  return sharp(data, { raw: { width, height, channels: 4 } });
}

import { copyFile, mkdtemp, rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sharp, { type Sharp } from "sharp";
import Tesseract from "tesseract.js";
import type { Span } from "../pdf/spans.js";
import { refusals } from "../refusals.js";
import { phrasesOf } from "./phrases.js";

/** A page at 300 dots to the inch. Fewer lose figures, and more only cost time. */
const PAGE_PIXELS = 2_550 * 3_300;
const SMALLEST_SIDE = 10;
const MOST_ENLARGED = 3;
/** Out of 100. Below `legible`, a line is nearly always a drawing taken for letters. */
const CONFIDENCE = { upright: 65, legible: 50 };
/** Text on its side or head never gives so many legible characters. */
const SURELY_TEXT = 600;

interface Reading {
  degrees: number;
  spans: Span[];
  isUpright: boolean;
}

/** The words of each picture, with their places. */
export async function recognize(
  pictures: readonly (() => Promise<Sharp>)[],
  languages: readonly string[],
): Promise<Span[][]> {
  const worker = await startWorker(languages);
  try {
    const pages: Span[][] = [];
    for (const picture of pictures) pages.push(await wordsIn(await picture(), worker));
    return pages;
  } finally {
    await worker.terminate();
  }
}

/** Tesseract wants all its languages in one folder. Given none, it would download them. */
async function startWorker(languages: readonly string[]): Promise<Tesseract.Worker> {
  const langPath = await mkdtemp(join(tmpdir(), "soundcheck-ocr-"));
  try {
    for (const code of languages) await copyFile(dataOf(code), join(langPath, `${code}.traineddata.gz`));
    const options = { langPath, cacheMethod: "none", errorHandler: () => {} };
    const worker = await Tesseract.createWorker([...languages], Tesseract.OEM.LSTM_ONLY, options);
    await worker.setParameters({
      user_defined_dpi: "300",
      // Sauvola's method, which copes with a photo's uneven light.
      thresholding_method: "2",
    });
    return worker;
  } finally {
    await rm(langPath, { recursive: true });
  }
}

function dataOf(code: string): string {
  const name = `@tesseract.js-data/${code}`;
  try {
    return createRequire(import.meta.url).resolve(`${name}/4.0.0_best_int/${code}.traineddata.gz`);
  } catch {
    throw refusals.ocrLanguageMissing(name);
  }
}

/** By how much to scale a picture of this size for OCR. */
export function scaleFor({ width, height }: { width: number; height: number }): number {
  return Math.sqrt(PAGE_PIXELS / (width * height));
}

async function wordsIn(picture: Sharp, worker: Tesseract.Worker): Promise<Span[]> {
  const { autoOrient: size } = await picture.metadata();
  if (Math.min(size.width, size.height) < SMALLEST_SIDE) return [];
  const grey = await picture
    .flatten({ background: "white" })
    .resize(Math.ceil(size.width * Math.min(scaleFor(size), MOST_ENLARGED)))
    .greyscale()
    .png({ compressionLevel: 1 })
    .toBuffer();
  const read = async (degrees: number, layout: Tesseract.PSM): Promise<Reading> => {
    const { data, info } = await sharp(grey).rotate(degrees).toBuffer({ resolveWithObject: true });
    await worker.setParameters({ tessedit_pageseg_mode: layout });
    const { data: page } = await worker.recognize(data, { rotateAuto: true }, { blocks: true });
    const lines = (page.blocks ?? []).flatMap(({ paragraphs }) => paragraphs).flatMap(({ lines }) => lines);
    const spans = phrasesOf(lines.filter(isLegible), info.height);
    const isUpright =
      lines.length === 0 || lengthOf(spans) > (page.confidence >= CONFIDENCE.upright ? 0 : SURELY_TEXT);
    return { degrees, spans, isUpright };
  };
  // Pages are often scanned on their side, so one that reads badly is turned until it reads well.
  let best = await read(0, Tesseract.PSM.AUTO);
  for (const degrees of [90, 180, 270]) {
    if (best.isUpright) break;
    const turned = await read(degrees, Tesseract.PSM.AUTO);
    if (lengthOf(turned.spans) > lengthOf(best.spans)) best = turned;
  }
  // Tesseract's search for columns loses a table's lone figures.
  const figures = best.spans.filter(({ text }) => /^\P{L}*\d\P{L}*$/u.test(text));
  if (figures.length < Math.max(3, best.spans.length / 8)) return best.spans;
  return (await read(best.degrees, Tesseract.PSM.SINGLE_BLOCK)).spans;
}

export function lengthOf(spans: readonly Span[]): number {
  return spans.reduce((sum, { text }) => sum + text.length, 0);
}

/** Tesseract also reads lines that run down the page, but then places their words wrongly. */
function isLegible({ confidence, text, bbox }: Tesseract.Line): boolean {
  const runsDown = text.trim().length > 3 && bbox.y1 - bbox.y0 > bbox.x1 - bbox.x0;
  return confidence >= CONFIDENCE.legible && /[\p{L}\p{N}]/u.test(text) && !runsDown;
}

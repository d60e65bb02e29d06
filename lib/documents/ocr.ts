import { copyFile, mkdtemp, rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sharp, { type Sharp } from "sharp";
import Tesseract from "tesseract.js";
import { groupRuns, type Span } from "./pdf/spans.js";
import { refusals } from "./refusals.js";
import { joinsWithoutSpace } from "./wrapping.js";

/** A page at 300 dots to the inch. Fewer lose figures, and more only cost time. */
const PAGE_PIXELS = 2_550 * 3_300;
const SMALLEST_SIDE = 10;
const MOST_ENLARGED = 3;
/** Words are measured as if on a sheet of US Letter, in the points that the PDF layout expects. */
const PAGE_POINTS = 792;
/** Out of 100. Below `legible`, a line is nearly always a drawing taken for letters. */
const CONFIDENCE = { upright: 65, legible: 50 };
/** Text on its side or head never gives so many legible characters. */
const SURELY_TEXT = 600;
/** Measured heights of one type size differ by this much from line to line. */
const SIZE_NOISE = 0.2;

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
    const spans = spansOf(lines.filter(isLegible), info.height);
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

function spansOf(lines: readonly Tesseract.Line[], height: number): Span[] {
  const points = PAGE_POINTS / height;
  const usualOf = (measure: (line: Tesseract.Line) => number): number => {
    const values = lines.flatMap((line) => line.words.map(() => measure(line)));
    return values.sort((a, b) => a - b)[values.length >> 1] ?? 0;
  };
  const slope = usualOf(({ baseline: { x0, x1, y0, y1 } }) => (y1 - y0) / (x1 - x0 || 1));
  const usual = { height: usualOf(heightOf), letter: usualOf(letterWidthOf) };
  return lines.flatMap((line) => {
    // Brackets make a line taller and capitals make it wider, but only larger type does both.
    const scale = Math.min(heightOf(line) / usual.height, letterWidthOf(line) / usual.letter);
    const size = usual.height * (scale > 1 + SIZE_NOISE ? scale : 1);
    const { x0, x1, y0, y1 } = line.baseline;
    const baseline = (y0 + y1 - slope * (x0 + x1)) / 2;
    return phrasesOf(line.words, size).map(({ text, left, right }, column) => ({
      // A thin opening bracket is often missed, and with it a figure's sign.
      text: column > 0 ? text.replace(/^[\d,.]+\)$/, "($&") : text,
      left: (left + slope * baseline) * points,
      right: (right + slope * baseline) * points,
      baseline: baseline * points,
      size: size * points,
      depth: baseline / height,
    }));
  });
}

function heightOf({ rowAttributes }: Tesseract.Line): number {
  return rowAttributes.rowHeight;
}

function letterWidthOf({ words }: Tesseract.Line): number {
  const width = words.reduce((sum, { bbox }) => sum + bbox.x1 - bbox.x0, 0);
  return width / words.reduce((sum, { text }) => sum + text.length, 0);
}

/** Justified print has gaps between words as wide as those between a table's figures. */
function phrasesOf(words: readonly Tesseract.Word[], size: number): Pick<Span, "text" | "left" | "right">[] {
  const together = (a: Tesseract.Word, b: Tesseract.Word): boolean =>
    Math.max(b.bbox.x0 - a.bbox.x1, a.bbox.x0 - b.bbox.x1) < size * (/\d/.test(a.text + b.text) ? 0.9 : 2.2);
  return groupRuns(words, together).map((run) => ({
    text: run
      .map(({ text }) => text)
      .reduce((line, word) => line + (joinsWithoutSpace(line.slice(-1), word.charAt(0)) ? "" : " ") + word),
    left: Math.min(...run.map(({ bbox }) => bbox.x0)),
    right: Math.max(...run.map(({ bbox }) => bbox.x1)),
  }));
}

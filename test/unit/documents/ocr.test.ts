import { fileURLToPath } from "node:url";
import { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
import sharp from "sharp";
import { expect, test } from "vitest";
import { phrasesOf } from "../../../lib/documents/ocr/phrases.js";
import { readFile } from "../../../lib/documents/read-file.js";
import { buildPdf } from "../../support/files.js";
import { read } from "./read.js";

const NOTICE = "The ferry leaves the north pier at 7:45 and costs 18 euros.";
const SLOW = { timeout: 120_000 };

/** Drawn with PDF.js's own fonts, as a machine may have none. */
async function pictureOf(text: string) {
  const bytes = await buildPdf([(pdf) => pdf.fontSize(14).text(text)]);
  const fonts = fileURLToPath(new URL("standard_fonts/", import.meta.resolve("pdfjs-dist/package.json")));
  const pdf = await getDocument({ data: new Uint8Array(bytes), standardFontDataUrl: fonts }).promise;
  const page = await pdf.getPage(1);
  const { canvas } = pdf.canvasFactory.create(1_224, 400);
  await page.render({ canvas, viewport: page.getViewport({ scale: 2 }) }).promise;
  return canvas.toBuffer("image/png");
}

const notice = await pictureOf(NOTICE);

test("a mixed PDF is read page by page, and says which page was read by OCR", SLOW, async () => {
  const file = await read(
    "a.pdf",
    await buildPdf(["Typed.", (pdf) => pdf.image(notice, 0, 0, { width: 612 })]),
  );
  expect(file).toEqual({
    sections: [
      { page: 1, text: "Typed." },
      { page: 2, text: NOTICE, ocr: true },
    ],
    pages: 2,
    warnings: [],
  });
});

test.each([
  ["a screenshot", () => sharp(notice).png()],
  [
    "a photo that says which way is up",
    () => sharp(notice).rotate(270).withMetadata({ orientation: 6 }).jpeg(),
  ],
  ["a scan on its side", () => sharp(notice).rotate(90).tiff()],
  ["a crooked scan", () => sharp(notice).rotate(2, { background: "white" }).webp()],
])("%s is read", SLOW, async (_, save) => {
  expect((await read("download", await save().toBuffer())).sections).toEqual([{ text: NOTICE, ocr: true }]);
});

test("each page of a TIFF is read", SLOW, async () => {
  const pages = [notice, await pictureOf("Bicycles travel free of charge.")];
  const tiff = await sharp(pages, { join: { animated: true } })
    .tiff()
    .toBuffer();
  expect((await read("fax.tif", tiff)).sections).toEqual([
    { page: 1, text: NOTICE, ocr: true },
    { page: 2, text: "Bicycles travel free of charge.", ocr: true },
  ]);
});

test("a language that is not installed is named, with its remedy", async () => {
  await expect(readFile("a.png", notice, { ocrLanguages: ["eng", "kat"] })).rejects.toThrow(
    "npm install @tesseract.js-data/kat",
  );
});

/** A line as Tesseract reports it, drawn in letters 10 wide. Spaces place its words. */
function lineAt(row: number, drawn: string) {
  const y = 100 + row * 30;
  const words = Array.from(drawn.matchAll(/\S+/g), ({ 0: text, index }) => ({
    text,
    bbox: { x0: index * 10, x1: (index + text.length) * 10 },
  }));
  return { words, baseline: { x0: 0, x1: 400, y0: y, y1: y }, rowAttributes: { rowHeight: 20 } };
}

test("a line that Tesseract broke at wide spaces is whole, and columns stay apart", () => {
  const right = (row: number, text: string) => lineAt(row, " ".repeat(23) + text);
  const lines = [
    lineAt(0, "aaaaaaa aaaaaaaa aaaa"),
    lineAt(1, "We               lay,"),
    lineAt(2, "bbbbbbbbbbbbbbbbbbbbb"),
    lineAt(3, "ccccccccccccccccccccc"),
    lineAt(1, "    crouched  a"),
    right(0, "ddddddddd"),
    right(1, "  Indented"),
    right(2, "eeeeeeeee"),
    right(3, "fffffffff"),
  ];
  const texts = phrasesOf(lines, 792).map(({ text }) => text);
  expect([texts.length, texts[1], texts[5]]).toEqual([8, "We crouched a lay,", "Indented"]);
});

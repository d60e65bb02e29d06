import { fileURLToPath } from "node:url";
import { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
import sharp from "sharp";
import { expect, test } from "vitest";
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

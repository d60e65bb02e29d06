import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import type { TextItem } from "pdfjs-dist/types/src/display/api.js";
import { withAnnotations } from "./annotations.js";
import { inReadingOrder } from "./columns.js";
import { withoutLineNumbers } from "./margins.js";
import { OPS } from "./pdfjs.js";
import { hasRightToLeft, withLigaturesRestored } from "./right-to-left.js";
import { joinRows, type Page, phrasesOf, type Span } from "./spans.js";
import { withTables } from "./tables/find.js";

/** A scanner's stamp or a page number is not yet a text layer. */
const STAMP_CHARACTERS = 100;
/** Letters turned into outlines take a path each. */
const OUTLINED_TEXT_PATHS = 200;

/** The joined letters of Indian scripts often have no character of their own. */
const LOST_LETTER = /[\u0900-\u0DFF]\p{Cc}/u;
/** Justified Chinese and Japanese, whose stretched gaps PDF.js takes for spaces. */
const SPREAD_CHARACTERS = /(?:[\u3001-\u9FFF\uFF00-\uFF60] ){2,}[\u3001-\u9FFF\uFF00-\uFF60]/g;

export async function readPage(pdf: PDFDocumentProxy, number: number): Promise<Page> {
  try {
    const page = await pdf.getPage(number);
    const content = await contentOf(page);
    page.cleanup();
    return { number, ...content };
  } catch {
    return { number, lines: [], flaw: "damaged" };
  }
}

async function contentOf(page: PDFPageProxy): Promise<Omit<Page, "number">> {
  const content = await page.getTextContent({ disableNormalization: true });
  let items = content.items.filter((item) => "str" in item).filter(({ str }) => str !== "");
  const text = items.map(({ str }) => str.trim()).join("");
  const unmapped = text.match(/[\p{Cc}\p{Co}\uFFFD]/gu)?.length ?? 0;
  if (unmapped > 10 && unmapped > text.length / 4) return { lines: [], flaw: "unmapped" };
  if (hasRightToLeft(text)) items = withLigaturesRestored(items, await glyphsOf(page));

  const lines = linesOf(spansOf(await withAnnotations(items, page), page));
  const scanned = text.length < STAMP_CHARACTERS && (await isPicture(page));
  if (scanned) return { lines, flaw: "scanned" };
  return LOST_LETTER.test(text) ? { lines, flaw: "unmapped" } : { lines };
}

/** The lines and tables that the pieces of text on a page make, in reading order. */
export function linesOf(pieces: readonly Span[]): Span[] {
  return joinRows(withTables(inReadingOrder(withoutLineNumbers(phrasesOf(pieces)))));
}

/** Measures each item along its own direction of writing, so turned and vertical text need no special case. */
function spansOf(items: readonly TextItem[], page: PDFPageProxy): Span[] {
  const viewport = page.getViewport({ scale: 1 });
  return items.map(({ str, dir, width, height, fontName, transform: [a, b, c, d, x, y] }) => {
    const vertical = dir === "ttb";
    const angle = Math.atan2(b, a) - (vertical ? Math.PI / 2 : 0);
    const left = x * Math.cos(angle) + y * Math.sin(angle);
    return {
      text: str.replace(SPREAD_CHARACTERS, (spread) => spread.replaceAll(" ", "")),
      left,
      right: left + (vertical ? height : width),
      baseline: x * Math.sin(angle) - y * Math.cos(angle),
      size: Math.abs(a * d - b * c) / Math.hypot(a, b) || 1,
      depth: viewport.convertToViewportPoint(x, y)[1] / viewport.height,
      font: fontName,
    };
  });
}

async function glyphsOf(page: PDFPageProxy): Promise<string[]> {
  const { fnArray, argsArray } = await page.getOperatorList();
  return argsArray
    .filter((_, index) => fnArray[index] === OPS.showText)
    .flatMap(([glyphs]: [{ unicode?: string }[]]) => glyphs.map((glyph) => glyph?.unicode ?? ""));
}

/** Pictures are left out unread, but the transform that stretches one over the page remains. */
async function isPicture(page: PDFPageProxy): Promise<boolean> {
  const { fnArray, argsArray } = await page.getOperatorList();
  const { width, height } = page.getViewport({ scale: 1 });
  const stretched = argsArray
    .filter((_, index) => fnArray[index] === OPS.transform)
    .some(([a, b, c, d]) => Math.abs(a * d - b * c) > (width * height) / 8);
  return (
    stretched || fnArray.filter((operator) => operator === OPS.constructPath).length > OUTLINED_TEXT_PATHS
  );
}

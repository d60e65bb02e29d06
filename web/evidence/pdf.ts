import {
  GlobalWorkerOptions,
  getDocument,
  type PDFDocumentLoadingTask,
  type PDFDocumentProxy,
  TextLayer,
} from "pdfjs-dist/legacy/build/pdf.mjs";
import workerUrl from "pdfjs-dist/legacy/build/pdf.worker.min.mjs?url";
import type { Extent } from "../../lib/text/table.js";
import { authorization } from "../state/session.js";
import { type Found, findOnPage } from "../text/find-on-page.js";

// This module is large, so the page loads it only when a PDF is first shown.
GlobalWorkerOptions.workerSrc = workerUrl;

/** Where the API serves the fonts, character maps and decoders of PDF.js. */
const DATA = `${location.origin}/assets/pdfjs/`;
/** Phones refuse larger canvases. */
const MOST_PIXELS = 16_000_000;

export interface Wanted {
  quote: string;
  /** Offsets into the quote. */
  cells: Extent[];
}

let opened: { url: string; task: PDFDocumentLoadingTask } | undefined;

/** Fetches only the ranges that a page needs. The last file stays open, since most citations share one. */
export function openPdf(url: string): Promise<PDFDocumentProxy> {
  if (opened?.url === url) return opened.task.promise;
  void opened?.task.destroy();
  const task = getDocument({
    url,
    httpHeaders: authorization(),
    disableStream: true,
    disableAutoFetch: true,
    cMapUrl: `${DATA}cmaps/`,
    standardFontDataUrl: `${DATA}standard_fonts/`,
    wasmUrl: `${DATA}wasm/`,
    // The content security policy allows neither.
    isEvalSupported: false,
    useWasm: false,
  });
  opened = { url, task };
  task.promise.catch(() => {
    if (opened?.task === task) opened = undefined;
  });
  return task.promise;
}

/** A page as a picture under its selectable text, in which the quotes are marked. */
export async function drawPage(
  pdf: PDFDocumentProxy,
  { number, width, wanted }: { number: number; width: number; wanted: Wanted[] },
): Promise<HTMLElement> {
  const page = await pdf.getPage(number);
  const viewport = page.getViewport({ scale: width / page.getViewport({ scale: 1 }).width });
  const density = Math.min(Math.max(2, devicePixelRatio), Math.sqrt(MOST_PIXELS / width / viewport.height));
  const canvas = Object.assign(document.createElement("canvas"), {
    width: Math.floor(width * density),
    height: Math.floor(viewport.height * density),
  });
  const [content] = await Promise.all([
    page.getTextContent(),
    page.render({ canvas, viewport, transform: [density, 0, 0, density, 0, 0] }).promise,
  ]);
  const text = Object.assign(document.createElement("div"), { className: "pdf-text" });
  const layer = new TextLayer({ textContentSource: content, container: text, viewport });
  await layer.render();

  const printed = content.items.flatMap((item) =>
    "str" in item ? { text: item.str, x: item.transform[4], y: item.transform[5] } : [],
  );
  const found = wanted.map(({ quote, cells }) => findOnPage(printed, quote, cells));
  const [quotes, cells] = [found.flatMap(({ quote }) => quote), found.flatMap(({ cells }) => cells)];
  for (const [index, span] of layer.textDivs.entries()) {
    const own = (all: Found[]): Found[] => all.filter((each) => each.index === index);
    if (own(quotes).length > 0) mark(span, own(quotes), own(cells));
  }

  const sheet = Object.assign(document.createElement("div"), { className: "pdf-sheet" });
  sheet.style.width = `${width}px`;
  sheet.style.setProperty("--total-scale-factor", String(viewport.scale * viewport.userUnit));
  sheet.append(canvas, text);
  return sheet;
}

function mark(span: HTMLElement, quotes: Extent[], cells: Extent[]): void {
  const text = span.textContent;
  const cuts = [...new Set([0, ...[...quotes, ...cells].flatMap(({ start, end }) => [start, end])])];
  const pieces = cuts
    .sort((a, b) => a - b)
    .map((cut, index) => {
      const textContent = text.slice(cut, cuts[index + 1]);
      const holds = ({ start, end }: Extent): boolean => start <= cut && cut < end;
      const className = cells.some(holds) ? "cell" : "";
      return quotes.some(holds)
        ? Object.assign(document.createElement("mark"), { textContent, className })
        : textContent;
    });
  span.replaceChildren(...pieces);
}

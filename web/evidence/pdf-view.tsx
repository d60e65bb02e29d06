import "./pdf-view.css";
import type { RefObject, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ConversationClient, Document, Source } from "../../client/index.js";
import { messageOf } from "../state/errors.js";
import type { Highlights } from "../text/quotes.js";
import { Button } from "../ui/button.js";
import { Failure, Notice } from "../ui/notice.js";
import { PassageText } from "./passage.js";
import type { Wanted } from "./pdf.js";

/** Any narrower, and a filing's small print cannot be read. */
const READABLE_WIDTH = 620;
const ZOOM_STEP = 1.25;
const ZOOMS = { least: -3, most: 5 };

interface Props {
  client: ConversationClient;
  file: Document;
  source: Source;
  highlights: Highlights;
}

type Outcome = { pages: number; isMarked: boolean } | { error: string };

/** A source's page of its PDF, scrolled to the quote. With no quote, the whole passage is marked. */
export function PdfView({ client, file, source, highlights }: Props): VNode {
  const scroller = useRef<HTMLElement>(null);
  const room = useWidth(scroller);
  const [zoom, setZoom] = useState(0);
  const [outcome, setOutcome] = useState<Outcome | null>(null);
  const wanted = wantedOf(source, highlights);
  const place = JSON.stringify([file.id, source.page, wanted]);
  const [turned, setTurned] = useState({ place, by: 0 });
  const by = turned.place === place ? turned.by : 0;
  const number = (source.page ?? 1) + by;
  const width = Math.floor(Math.max(room, READABLE_WIDTH) * ZOOM_STEP ** zoom);
  // A replaced file keeps its address, so the time of its replacement tells the two apart.
  const url = `${client.path}/documents/${encodeURIComponent(file.id)}/file#${file.replacedAt ?? ""}`;

  useEffect(() => {
    let isCurrent = room > 0;
    const draw = async (): Promise<void> => {
      const { drawPage, openPdf } = await import("./pdf.js");
      const pdf = await openPdf(url);
      if (!isCurrent) return;
      const sheet = await drawPage(pdf, { number, width, wanted: by === 0 ? wanted : [] });
      if (!isCurrent || !scroller.current) return;
      scroller.current.replaceChildren(sheet);
      setOutcome({ pages: pdf.numPages, isMarked: scrollToMark(scroller.current) || by !== 0 });
    };
    if (isCurrent) draw().catch((error: unknown) => isCurrent && setOutcome({ error: messageOf(error) }));
    return () => {
      isCurrent = false;
    };
  }, [url, place, number, width, room > 0]);

  const hasFailed = outcome !== null && "error" in outcome;
  const pages = outcome && !hasFailed ? outcome.pages : (file.pages ?? number);
  const turn = (step: number): void => setTurned({ place, by: by + step });
  return (
    <>
      {hasFailed && <Failure error={`The page could not be shown. ${outcome.error}`} />}
      {outcome && !hasFailed && !outcome.isMarked && (
        <Notice tone="warning" text={whyUnmarked(file, source)} />
      )}
      {outcome && (hasFailed || !outcome.isMarked) && <PassageText source={source} highlights={highlights} />}
      {/* Where the page is wider than the screen, a row's label and its cell are not in sight together. */}
      {outcome && !hasFailed && outcome.isMarked && room < READABLE_WIDTH && highlights.cells.length > 0 && (
        <PassageText source={source} highlights={highlights} context={0} />
      )}
      <div class={`pdf ${hasFailed ? "failed" : ""}`}>
        <section
          ref={scroller}
          class="pdf-scroller"
          aria-label={`Page ${number} of ${file.title}`}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll only what has the focus
          tabIndex={0}
        />
        <div class="pdf-tools">
          <Button icon="back" label="Previous page" unavailable={number <= 1} onClick={() => turn(-1)} />
          <span aria-live="polite">
            Page {number} of {pages}
          </span>
          <Button icon="forward" label="Next page" unavailable={number >= pages} onClick={() => turn(1)} />
          <span class="spacer" />
          {by !== 0 && <Button icon="retry" label="Back to the quote" onClick={() => turn(-by)} />}
          <Button
            icon="subtract"
            label="Zoom out"
            unavailable={zoom <= ZOOMS.least}
            onClick={() => setZoom(zoom - 1)}
          />
          <Button
            icon="add"
            label="Zoom in"
            unavailable={zoom >= ZOOMS.most}
            onClick={() => setZoom(zoom + 1)}
          />
        </div>
      </div>
    </>
  );
}

function wantedOf({ passage }: Source, { quotes, cells }: Highlights): Wanted[] {
  if (quotes.length === 0) return [{ quote: passage, cells: [] }];
  return quotes.map(({ start, end }) => ({
    quote: passage.slice(start, end),
    cells: cells.map((cell) => ({ start: cell.start - start, end: cell.end - start })),
  }));
}

function whyUnmarked({ replacedAt }: Document, { ocr }: Source): string {
  if (ocr) return "This page is a picture, so nothing can be marked on it. This was read from it:";
  return `These words were not found on the page${replacedAt ? ", whose file has been replaced" : ""}:`;
}

/** Moves the page alone, where `scrollIntoView` would move the answer too. False if nothing is marked. */
function scrollToMark(scroller: HTMLElement): boolean {
  const mark = scroller.querySelector("mark.cell") ?? scroller.querySelector("mark");
  scroller.scrollTo(0, 0);
  if (!mark) return false;
  const [box, frame] = [mark.getBoundingClientRect(), scroller.getBoundingClientRect()];
  const margin = 24;
  const left = Math.min(box.left - frame.left - margin, box.right - frame.right + margin);
  scroller.scrollTo(left, box.top - frame.top - frame.height / 3);
  return true;
}

function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(Math.floor(entry?.contentRect.width ?? 0)));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return width;
}

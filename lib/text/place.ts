import type { Place } from "../contract/place.js";
import type { Source } from "../contract/research.js";

/** How a citation names a place, widest part first: ["sheet Orders", "rows 2–24"]. The heading is left out. */
export function describePlace({ attachment, page, slide, sheet, rows, seconds, ocr }: Place): string[] {
  return [
    attachment && `attachment ${attachment}`,
    page && `page ${page}`,
    slide && `slide ${slide}`,
    sheet && `sheet ${sheet}`,
    rows && (rows.first === rows.last ? `row ${rows.first}` : `rows ${rows.first}–${rows.last}`),
    seconds !== undefined && `at ${clockTime(seconds)}`,
    ocr && "read by OCR",
  ].flatMap((part) => part || []);
}

/** A sheet's name is also its heading, so that it is searched. A citation says it once. */
export function headingBesidePlace({ heading, sheet }: Place): string | undefined {
  return heading === sheet ? undefined : heading;
}

/** The day that a source gives as its own or, failing that, the day that its address was fetched. */
export function describeDate({
  publishedAt,
  fetchedAt,
}: Pick<Source, "publishedAt" | "fetchedAt">): string | undefined {
  return publishedAt ?? (fetchedAt && `fetched ${fetchedAt}`);
}

/** "4:05", or "1:04:05". */
function clockTime(seconds: number): string {
  const twoDigits = (amount: number): string => String(amount % 60).padStart(2, "0");
  const minutes = Math.floor(seconds / 60);
  const larger = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes)}`;
  return `${larger}:${twoDigits(seconds)}`;
}

import type { PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import type { TextItem } from "pdfjs-dist/types/src/display/api.js";

type Box = [left: number, bottom: number, right: number, top: number];

/** The fields of PDF.js's annotations that are used here. */
interface Annotation {
  subtype: string;
  rect: Box;
  hidden?: boolean;
  password?: boolean;
  checkBox?: boolean;
  radioButton?: boolean;
  fieldValue?: string | string[] | null;
  exportValue?: string;
  buttonValue?: string;
  options?: { exportValue: string; displayValue: string }[];
  defaultAppearanceData?: { fontSize: number };
  /** The lines that it draws. */
  textContent?: string[];
  contentsObj?: { str: string };
  /** Eight numbers for each line that it marks: the corners, from top left to bottom right. */
  quadPoints?: Float32Array | null;
  /** The page's text under it. */
  overlaidText?: string;
}

const USUAL_SIZE = 10;
/** Of a letter, as a share of the font size. */
const USUAL_WIDTH = 0.5;

/** A page's text as a viewer shows it: with what was filled or typed in, and without what was struck out. */
export async function withAnnotations(items: readonly TextItem[], page: PDFPageProxy): Promise<TextItem[]> {
  const annotations: Annotation[] = (await page.getAnnotations()).filter(({ hidden }) => !hidden);
  const standing = annotations.filter(({ subtype }) => subtype === "StrikeOut").reduce(strike, [...items]);
  return annotations.flatMap(itemsOf).reduce(insertBesideLabel, standing);
}

function shownText(annotation: Annotation): string {
  const { subtype, fieldValue, textContent, options } = annotation;
  if (subtype === "FreeText") return textContent?.join("\n") ?? annotation.contentsObj?.str ?? "";
  if (subtype !== "Widget" || annotation.password) return "";
  if (annotation.checkBox || annotation.radioButton) {
    const on = annotation.checkBox ? annotation.exportValue : annotation.buttonValue;
    return fieldValue && fieldValue !== "Off" && fieldValue === (on ?? fieldValue) ? "☑" : "☐";
  }
  const shown = (value: string): string =>
    options?.find(({ exportValue }) => exportValue === value)?.displayValue ?? value;
  return [fieldValue ?? []].flat().map(shown).join(", ");
}

function itemsOf(annotation: Annotation): TextItem[] {
  const [left, bottom, right, top] = annotation.rect;
  const lines = shownText(annotation)
    .trim()
    .split(/[\r\n]+/);
  const size = Math.min(annotation.defaultAppearanceData?.fontSize || USUAL_SIZE, top - bottom) || USUAL_SIZE;
  // A field of one line centres it, and a taller one begins at its top.
  const first = Math.max((top + bottom) / 2 - size * 0.35, top - size * 1.5);
  return lines.filter(Boolean).map((str, index) => ({
    str,
    dir: "ltr",
    transform: [size, 0, 0, size, left, first - index * size * 1.2],
    width: Math.min(str.length * size * USUAL_WIDTH, right - left),
    height: size,
    fontName: "",
    hasEOL: false,
  }));
}

/** A value joins the label that points to it, so that the gap is not taken for one between columns. */
function insertBesideLabel(items: TextItem[], value: TextItem): TextItem[] {
  const [, , , , left, baseline] = value.transform;
  const sameLine = ({ str, transform }: TextItem): boolean =>
    str.trim() !== "" && Math.abs(transform[5] - baseline) < value.height * 0.7 && transform[4] < left;
  const [label] = items.filter(sameLine).sort((a, b) => b.transform[4] - a.transform[4]);
  if (label && /:[\s_.]*$/.test(label.str)) {
    const str = `${label.str.replace(/[\s_.]+$/, "")} ${value.str}`;
    return items.with(items.indexOf(label), { ...label, str });
  }
  // The layout trusts the order in which text is drawn.
  const before = label ?? items.findLast(({ transform }) => transform[5] > baseline);
  return items.toSpliced(before ? items.indexOf(before) + 1 : 0, 0, value);
}

function strike(items: TextItem[], { quadPoints, rect, overlaidText = "" }: Annotation): TextItem[] {
  const corners = Array.from(quadPoints ?? []);
  const boxes = Array.from({ length: corners.length / 8 }, (_, line): Box => {
    const [left = 0, top = 0, , , , , right = 0, bottom = 0] = corners.slice(line * 8);
    return [left, bottom, right, top];
  });
  return (boxes.length > 0 ? boxes : [rect]).reduce(
    (left, box) => left.map((item) => withoutStruck(item, box, overlaidText.trim())),
    items,
  );
}

/** PDF.js knows which letters are struck, and the box tells roughly where in the item they stand. */
function withoutStruck(item: TextItem, [left, bottom, right, top]: Box, struck: string): TextItem {
  const { str, width, height, transform } = item;
  const middle = transform[5] + height / 3;
  const offsetAt = (x: number): number => ((x - transform[4]) / width) * str.length;
  const [from, to] = [offsetAt(left), offsetAt(right)];
  if (middle < bottom || middle > top || to < 0.5 || from > str.length - 0.5) return item;
  // A mark over several lines covers the end of one item, whole items, and the start of another.
  const endsWithMark = (start: number): boolean =>
    struck.startsWith(str.slice(start, start + struck.length).trimEnd());
  const offsets = Array.from(str, (_, offset) => offset);
  const nearest = (wanted: number, candidates: number[]): number =>
    candidates.sort((a, b) => Math.abs(a - wanted) - Math.abs(b - wanted))[0] ?? Math.round(wanted);
  const start = from < 0.5 ? 0 : nearest(from, offsets.filter(endsWithMark));
  const ends = offsets.filter((end) => end > start && struck.endsWith(str.slice(start, end)));
  const end = to > str.length - 0.5 ? str.length : nearest(to, ends);
  // Invisible joiners, which are dropped later, keep the offsets true for the next mark.
  return { ...item, str: str.slice(0, start) + "\u2060".repeat(end - start) + str.slice(end) };
}

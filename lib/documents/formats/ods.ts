import { Parser } from "htmlparser2";
import { LIMITS } from "../../contract/limits.js";
import { raised } from "../../text/characters.js";
import type { ReadFile } from "../reader.js";
import { refusals } from "../refusals.js";
import { readSheets, type Sheet } from "./sheet.js";
import { unzipOffice } from "./zip.js";

type Attributes = Record<string, string | undefined>;

const MOST_COLUMNS = 16_384;
const CELL = /^table:(?:covered-)?table-cell$/;
/** Comments, drawings and the old values of tracked changes. */
const NOT_SHOWN = /^(?:office:annotation|draw:.*|table:shapes|table:tracked-changes)$/;

/** An ODS file stores each value as displayed. The libraries that read it drop either that or what is hidden. */
export function readOds(bytes: Buffer): ReadFile {
  const parts = unzipOffice(bytes);
  const reader = new OdsReader();
  for (const name of ["styles.xml", "content.xml"]) {
    new Parser(reader, { xmlMode: true }).end(parts.get(name)?.toString());
  }
  return readSheets(reader.sheets);
}

/** Follows the parser's events, as a large sheet's tree would not fit in memory. */
class OdsReader {
  readonly sheets: Sheet[] = [];
  readonly #styles = new Map<string | undefined, Attributes>();
  /** The open elements' attributes, each over those of its style and of its parents. */
  readonly #open: { attributes: Attributes; look: Attributes }[] = [];
  #style: Attributes = {};
  #sheet = emptySheet("");
  #columnStyles: (string | undefined)[] = [];
  #cells: string[] = [];
  #text = "";
  #row = 0;
  #column = 0;
  #cellCount = 0;

  onopentag(name: string, attributes: Attributes): void {
    const around = this.#open.at(-1)?.look ?? {};
    let look = around;
    if (NOT_SHOWN.test(name) || around.skipped) look = { skipped: "true" };
    else if (CELL.test(name)) look = this.#openCell(attributes);
    else if (name === "text:span") look = { ...around, ...this.#styles.get(attributes["text:style-name"]) };
    else if (name === "text:p") look = { ...around, inParagraph: "true" };
    else if (name === "table:table") this.#openSheet(attributes);
    else if (name === "table:table-column") this.#addColumns(attributes);
    else if (name === "style:style") this.#openStyle(attributes);
    else if (/^style:(?:text|table)-properties$/.test(name)) Object.assign(this.#style, attributes);
    if (!look.skipped && /^text:(?:p|s|tab|line-break)$/.test(name)) this.#text += " ";
    this.#open.push({ attributes, look });
  }

  ontext(text: string): void {
    const look = this.#open.at(-1)?.look;
    if (!look?.inParagraph || isStruck(look)) return;
    this.#text += /^(?:super|[1-9])/.test(look["style:text-position"] ?? "") ? raised(text) : text;
  }

  onclosetag(name: string): void {
    const { attributes = {}, look = {} } = this.#open.pop() ?? {};
    if (look.skipped) return;
    if (CELL.test(name)) this.#closeCell(attributes, name === "table:table-cell");
    else if (name === "table:table-row") this.#closeRow(attributes);
    else if (name === "style:style") this.#style = {};
  }

  #openStyle(attributes: Attributes): void {
    this.#style = { ...this.#styles.get(attributes["style:parent-style-name"]) };
    this.#styles.set(attributes["style:name"], this.#style);
  }

  #openSheet(attributes: Attributes): void {
    this.#sheet = emptySheet(attributes["table:name"] ?? "");
    this.#columnStyles = [];
    this.#row = 0;
    const style = this.#styles.get(attributes["table:style-name"]);
    if (style?.["table:display"] !== "false") this.sheets.push(this.#sheet);
  }

  #addColumns(attributes: Attributes): void {
    for (let left = Math.min(count(attributes, "columns-repeated"), MOST_COLUMNS); left > 0; left--) {
      if (isHidden(attributes)) this.#sheet.hiddenColumns.add(this.#columnStyles.length);
      this.#columnStyles.push(attributes["table:default-cell-style-name"]);
    }
  }

  #openCell(attributes: Attributes): Attributes {
    this.#text = "";
    return this.#styles.get(attributes["table:style-name"] ?? this.#columnStyles[this.#column]) ?? {};
  }

  #closeCell(attributes: Attributes, isShown: boolean): void {
    const text = isShown ? this.#text.trim() : "";
    const [top, left] = [this.#row, this.#column];
    const [down, across] = [count(attributes, "rows-spanned"), count(attributes, "columns-spanned")];
    if (down * across > 1)
      this.#sheet.merges.push({ top, left, bottom: top + down - 1, right: left + across - 1 });
    this.#column = Math.min(left + count(attributes, "columns-repeated"), MOST_COLUMNS);
    for (let at = left; text && at < this.#column; at++) this.#cells[at] = text;
  }

  /** A sheet ends with a million empty rows, written as one. */
  #closeRow(attributes: Attributes): void {
    const repeats = count(attributes, "rows-repeated");
    const { rows, hiddenRows } = this.#sheet;
    this.#cellCount += repeats * this.#cells.filter(Boolean).length;
    if (this.#cellCount > LIMITS.sheetCells) throw refusals.tooManyCells();
    while (this.#cells.length > 0 && rows.length < this.#row + repeats) {
      const isGap = rows.length < this.#row;
      if (!isGap && isHidden(attributes)) hiddenRows.add(rows.length);
      rows.push(isGap ? [] : [...this.#cells]);
    }
    this.#row += repeats;
    this.#column = 0;
    this.#cells = [];
  }
}

function emptySheet(name: string): Sheet {
  return { name, rows: [], merges: [], hiddenRows: new Set(), hiddenColumns: new Set() };
}

function count(attributes: Attributes, what: string): number {
  return Number(attributes[`table:number-${what}`]) || 1;
}

function isHidden(attributes: Attributes): boolean {
  return (attributes["table:visibility"] ?? "visible") !== "visible";
}

function isStruck(look: Attributes): boolean {
  return (look["style:text-line-through-style"] ?? look["style:text-line-through-type"] ?? "none") !== "none";
}

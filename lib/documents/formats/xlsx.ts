import { type Cell, type CellValue, formatValue, readXlsx, type Sheet as XlsxSheet } from "hucre";
import { LIMITS } from "../../contract/limits.js";
import { raised } from "../../text/characters.js";
import type { ReadFile } from "../reader.js";
import { refusals } from "../refusals.js";
import { readSheets, type Sheet } from "./sheet.js";
import { unzip } from "./zip.js";

/** Excel shows its built-in short dates in each reader's own order, so they are written in the one that is never misread. */
const SHORT_DATE = /^(?:m\/d\/yy(?:yy)?|mm-dd-yy)(?= |$)/;
const EXCEL_DIGITS = 15;

export async function readWorkbook(bytes: Buffer): Promise<ReadFile> {
  if (cellCount(bytes) > LIMITS.sheetCells) throw refusals.tooManyCells();
  const workbook = await readXlsx(bytes, { readStyles: true });
  const sheets = workbook.sheets.filter(({ hidden, veryHidden }) => !hidden && !veryHidden);
  const warnings = sheets
    .filter(({ cells }) =>
      [...(cells?.values() ?? [])].some(({ formula, value }) => formula && value === null),
    )
    .map(
      ({ name }) =>
        `Some formulas of sheet "${name}" were saved without a result. Save the file in a spreadsheet program to have them read.`,
    );
  return readSheets(sheets.map(sheetOf), warnings);
}

/** Counted in the bytes, which takes a fraction of the time and memory of parsing. */
function cellCount(archive: Buffer): number {
  let count = 0;
  for (const xml of unzip(archive, /worksheets\/[^/]+\.xml$/).values()) {
    for (let at = xml.indexOf("</c>"); at >= 0; at = xml.indexOf("</c>", at + 1)) count++;
  }
  return count;
}

function sheetOf({ name, rows, cells, merges = [], rowDefs, columns = [] }: XlsxSheet): Sheet {
  const hidden = (lines: Iterable<[number, { hidden?: boolean }?]>): Set<number> =>
    new Set([...lines].filter(([, line]) => line?.hidden).map(([index]) => index));
  return {
    name,
    rows: rows.map((row, top) =>
      row.map((value, left) => displayed(value, cells?.get(`${top},${left}`)).trim()),
    ),
    merges: merges.map((at) => ({
      top: at.startRow,
      left: at.startCol,
      bottom: at.endRow,
      right: at.endCol,
    })),
    hiddenRows: hidden(rowDefs ?? []),
    hiddenColumns: hidden(columns.entries()),
  };
}

function displayed(value: CellValue, { richText, style }: Partial<Cell> = {}): string {
  if (richText) {
    const standing = richText.filter(({ font = style?.font }) => !font?.strikethrough);
    return standing
      .map(({ text, font }) => (font?.vertAlign === "superscript" ? raised(text) : text))
      .join("");
  }
  if (value === null || style?.font?.strikethrough) return "";
  if (typeof value === "boolean") return String(value).toUpperCase();
  if (typeof value === "string") return value;
  const format = style?.numFmt?.replace(SHORT_DATE, "yyyy-mm-dd") ?? "General";
  if (typeof value === "number" && /^general$/i.test(format))
    return String(Number(value.toPrecision(EXCEL_DIGITS)));
  return formatValue(value, format);
}

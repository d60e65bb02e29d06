/**
 * The one form that a table has in passages, prompts, quotes and checks, whatever file it came from:
 *
 *     Consolidated Statements of Income
 *     ($ in millions)
 *     | | 2022 | 2023 |
 *     | --- | --- | --- |
 *     | Net sales | $14,544 | $14,694 |
 */
export interface Table {
  caption?: string;
  /** As printed: "($ in millions, except per share amounts)". */
  unit?: string;
  /** One heading for each column, the labels' column first. Empty where the table has none. */
  columns: readonly string[];
  /** Each begins with its label. */
  rows: readonly (readonly string[])[];
}

/** Offsets into the text that was read. */
export interface Extent {
  start: number;
  end: number;
}

/** A table as found in a text, from its caption to its last row. */
export interface FoundTable extends Table, Extent {
  caption: string;
  unit: string;
  /** Each row's line. */
  lines: readonly Extent[];
  /** Row by row, without the labels and the empty cells. */
  cells: readonly Cell[];
}

/** A value with all that gives it meaning. What the table does not say is an empty string. */
export interface Cell extends Extent {
  text: string;
  /** The first cell of its row. */
  row: string;
  column: string;
  caption: string;
  unit: string;
  /** Its row's whole line. */
  line: Extent;
}

interface Piece extends Extent {
  text: string;
}

const RULE = /^(?=.*\|)(?=.*-)[-|: \t]+$/;
const CELL_END = /(?<!\\)\|/;
const LINES_ABOVE = 3;
const UNIT_CHARACTERS = 160;
const CURRENCY = String.raw`(?:\p{Lu}{0,2}\p{Sc}|USD|EUR|GBP|CHF|JPY|dollars|euros)`;
const SCALE = String.raw`(?:thousands?|millions?|billions?|lakhs?|crores?|tausend|millionen|mio|tsd|mrd|miles|millones|milliers)\b`;
const UNIT = new RegExp(
  [
    String.raw`\b(?:in|en)\s+(?:${CURRENCY}\s?)?${SCALE}`,
    String.raw`(?:^|\()\s*${SCALE}`,
    String.raw`${CURRENCY}\s?(?:${SCALE}|['’]?000s?\b|(?:m|mm|bn|k)\b)`,
    String.raw`^\((?:[\p{L}\p{Sc}]+\s){0,3}in\s[^()]+\)$`,
  ].join("|"),
  "iu",
);

/** Whether a line says what a table's figures count, as "(in thousands)" and "$ million" do. */
export function statesUnit(line: string): boolean {
  return line.length <= UNIT_CHARACTERS && UNIT.test(line.trim());
}

/** Holds no blank line, so a table is one paragraph. */
export function writeTable(table: Table): string {
  const width = table.rows.reduce((widest, row) => Math.max(widest, row.length), table.columns.length);
  const above = [table.caption, table.unit].map((line) => oneLine(line ?? "")).filter(Boolean);
  const rule = Array.from({ length: width }, () => "---");
  return [...above, ...[table.columns, rule, ...table.rows].map((row) => writeRow(row, width))].join("\n");
}

export function writeRow(row: readonly string[], width: number = row.length): string {
  const cells = Array.from({ length: width }, (_, column) => oneLine(row[column] ?? ""));
  return `|${cells.map((cell) => (cell ? ` ${cell.replaceAll("|", "\\|")} |` : " |")).join("")}`;
}

/** The cells of every table in a text. */
export function cellsIn(text: string): Cell[] {
  return tablesIn(text).flatMap(({ cells }) => cells);
}

/** Also reads the pipe tables that models and people write, with or without their outer pipes. */
export function tablesIn(text: string): FoundTable[] {
  if (!text.includes("|")) return [];
  const lines = Array.from(text.matchAll(/(?<=^|\n)[^\n]*/g), ({ 0: line, index }) => pieceAt(line, index));
  const tables: FoundTable[] = [];
  let free = 0;
  for (let at = 0; at < lines.length; at++) {
    const heading = lines[at];
    if (!heading?.text.includes("|") || !RULE.test(lines[at + 1]?.text ?? "")) continue;
    let first = at;
    while (first > Math.max(free, at - LINES_ABOVE) && lines[first - 1]?.text) first--;
    free = at + 2;
    while (lines[free]?.text.includes("|")) free++;
    tables.push(readTable(lines.slice(first, at), heading, lines.slice(at + 1, free)));
    at = free - 1;
  }
  return tables;
}

function readTable(above: readonly Piece[], heading: Piece, below: readonly Piece[]): FoundTable {
  const columns = piecesOf(heading).map(({ text }) => text);
  const { caption, unit } = captionAndUnit(
    above.map(({ text }) => text),
    columns[0] ?? "",
  );
  const rows = below.slice(1).map((line) => ({ line: extentOf(line), pieces: piecesOf(line) }));
  const cells = rows.flatMap(({ line, pieces: [label, ...values] }) =>
    values
      .map((value, index) => ({
        ...value,
        row: label?.text ?? "",
        column: columns[index + 1] ?? "",
        caption,
        unit,
        line,
      }))
      .filter(({ text }) => text),
  );
  return {
    caption,
    unit,
    columns,
    rows: rows.map(({ pieces }) => pieces.map(({ text }) => text)),
    lines: rows.map(({ line }) => line),
    cells,
    start: (above[0] ?? heading).start,
    end: (below.at(-1) ?? heading).end,
  };
}

/** The unit has the last line above the table, or else the corner above the labels. */
function captionAndUnit(above: readonly string[], corner: string): { caption: string; unit: string } {
  const last = above.at(-1) ?? "";
  if (statesUnit(last)) return { caption: above.slice(0, -1).join(" "), unit: last };
  return { caption: above.join(" "), unit: [corner, ...above].find(statesUnit) ?? "" };
}

function piecesOf({ text, start }: Piece): Piece[] {
  const pieces: Piece[] = [];
  let offset = start;
  for (const raw of text.split(CELL_END)) {
    const piece = pieceAt(raw, offset);
    const outsidePipes = raw === "" && (offset === start || offset === start + text.length);
    if (!outsidePipes) pieces.push({ ...piece, text: piece.text.replaceAll("\\|", "|") });
    offset += raw.length + 1;
  }
  return pieces;
}

function pieceAt(raw: string, offset: number): Piece {
  const text = raw.trim();
  const start = offset + raw.length - raw.trimStart().length;
  return { text, start, end: start + text.length };
}

function extentOf({ start, end }: Extent): Extent {
  return { start, end };
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

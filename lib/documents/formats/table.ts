export type Row = readonly string[];

const NAME_CHARACTERS = 120;

/** The names that no row would show, as a line of their own. */
export function emptyColumns(rows: readonly Row[], header: Row): string {
  return header.filter((name, column) => name && !rows.some((row) => row[column])).join(" | ");
}

/** A row with its columns' names, so that it can be found and quoted alone. */
export function describeRow(row: Row, header: Row): string {
  // A lone cell in a wider table is a note or a subtitle.
  if (header.length === 0 || row.length === 1) return row.filter(Boolean).join(" | ");
  return row
    .map((value, column) => (value && header[column] ? `${header[column]}: ${value}` : value))
    .filter(Boolean)
    .join("; ");
}

/** Whether a row could name columns: it holds words, or a run of years or dates after them. */
export function couldBeHeader(row: Row): boolean {
  const names = row.filter(Boolean);
  const periods = names.filter((name) => /^(?:1[89]|20)\d\d(?:[-/]\d\d?){0,2}$/.test(name));
  const values = names.filter((name) => isNumber(name) || name.length > NAME_CHARACTERS);
  return (
    names.length > 0 && (values.length === 0 || (periods.length > 1 && periods.length === values.length))
  );
}

export function isNumber(cell: string): boolean {
  return /\d/.test(cell) && !/\p{L}/u.test(cell);
}

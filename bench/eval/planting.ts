import { tablesIn } from "../../lib/text/table.js";

/** A good answer with one figure changed. */
export interface Plant {
  answer: string;
  right: string;
  wrong: string;
  /** The words around the figure, by which its claim is found. */
  before: string;
  after: string;
}

/** Two digits or more, so that a list's numbers are left alone. This owes nothing to the checker's own reader. */
const NUMBER = /(?<![\w.,/-])\d(?:[\d,.]*\d)(?![\w/])/g;
const YEAR = /^(?:19|20)\d\d$/;
const MOST_PLANTS = 3;

/** For an answer's first few figures that the evidence has: the cell beside it, or else the figure with a digit off. */
export function plantsIn(answer: string, evidence: readonly string[]): Plant[] {
  const rows = evidence
    .flatMap(tablesIn)
    .flatMap((table) => table.rows.map((row) => row.slice(1).flatMap(amountIn)));
  const inProse = new Set(evidence.flatMap((text) => text.replace(/^\|.*$/gm, "").match(NUMBER) ?? []));
  const seen = new Set<string>();
  const plants = [...answer.matchAll(NUMBER)].flatMap(({ 0: right, index }) => {
    const isDay = /^\d\d$/.test(right) && /^, \d{4}/.test(answer.slice(index + 2));
    const isFactor = answer.slice(0, index).endsWith("* ");
    if (seen.has(right) || isDay || isFactor || (rows.length > 0 && YEAR.test(right))) return [];
    seen.add(right);
    const row = rows.find((cells) => cells.includes(right)) ?? [];
    const at = row.indexOf(right);
    const beside = [row[at + 1], row[at - 1]].find((cell) => cell && cell !== right);
    const wrong = beside ?? (inProse.has(right) ? withDigitOff(right) : undefined);
    if (!wrong) return [];
    const [head, tail] = [answer.slice(0, index), answer.slice(index + right.length)];
    const [before, after] = [/[\w $]{0,12}$/.exec(head)?.[0] ?? "", /^[\w %]{0,12}/.exec(tail)?.[0] ?? ""];
    return { answer: head + wrong + tail, right, wrong, before: before.trimStart(), after: after.trimEnd() };
  });
  return plants.slice(0, MOST_PLANTS);
}

function amountIn(cell: string): string[] {
  return /^[$(\s]*(\d[\d,.]*)[)%\s]*$/.exec(cell)?.slice(1) ?? [];
}

/** The last digit that is not a trailing nought, three on. */
function withDigitOff(number: string): string {
  return number.replace(/[1-9](?=[0,.]*$)/, (digit) => String(((Number(digit) + 2) % 9) + 1));
}

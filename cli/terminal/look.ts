import { styleText } from "node:util";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { oneLine } from "./safe.js";

export type Style = Parameters<typeof styleText>[0];

/** Longer lines are hard to read, however wide the window. */
const WIDEST = 100;
const NARROWEST_TEXT = 10;

/** How text is laid out for one stream. */
export class Look {
  static readonly PLAIN = new Look(Number.POSITIVE_INFINITY, false);

  constructor(
    readonly width: number,
    readonly colours: boolean,
  ) {}

  /** A pipe gets whole lines and no colour. `hasColors` heeds NO_COLOR and TERM. */
  static of(stream: NodeJS.WriteStream): Look {
    if (!stream.isTTY) return Look.PLAIN;
    return new Look(Math.min((stream.columns || 80) - 1, WIDEST), stream.hasColors());
  }

  paint(style: Style, text: string): string {
    return this.colours && text ? styleText(style, text, { validateStream: false }) : text;
  }

  narrowedBy(columns: number): Look {
    return new Look(Math.max(this.width - columns, NARROWEST_TEXT), this.colours);
  }

  /** Lines that fit: the first after `lead`, the others aligned beneath it. */
  wrap(text: string, lead = ""): string[] {
    const { width } = this.narrowedBy(stringWidth(lead));
    const fitted = Number.isFinite(width) ? wrapAnsi(text, width, { hard: true }) : text;
    return hang(fitted.split("\n"), lead);
  }

  /** Nothing, if there are no lines. */
  section(title: string, lines: string[]): string[] {
    return lines.length > 0 ? [this.paint("bold", title), ...lines] : [];
  }

  bullets(items: string[]): string[] {
    return items.flatMap((item) => this.wrap(oneLine(item), "  • "));
  }

  /** Aligned columns under a heading. The last column wraps. */
  table(heading: string[], rows: string[][]): string[] {
    const cells = [heading, ...rows].map((row) => row.map(oneLine));
    const widths = heading.map((_, column) =>
      cells.reduce((widest, row) => Math.max(widest, stringWidth(row[column] ?? "")), 0),
    );
    const pad = (cell: string, column: number): string =>
      cell + " ".repeat((widths[column] ?? 0) - stringWidth(cell) + 2);
    return cells
      .flatMap((row) => this.wrap(row.at(-1) ?? "", row.slice(0, -1).map(pad).join("")))
      .map((line, index) => (index === 0 ? this.paint("dim", line) : line));
  }
}

export function hang(lines: string[], lead: string): string[] {
  const indent = " ".repeat(stringWidth(lead));
  return lines.map((line, index) => `${index === 0 ? lead : indent}${line}`.trimEnd());
}

/** Joins the blocks that have lines, with a blank line between them. */
export function stack(...blocks: string[][]): string[] {
  return blocks
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) => (index === 0 ? lines : ["", ...lines]));
}

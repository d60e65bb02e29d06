import {
  Document,
  ExternalHyperlink,
  FootnoteReferenceRun,
  HeadingLevel,
  type INumberingOptions,
  type IParagraphOptions,
  type IRunOptions,
  type IStylesOptions,
  LevelFormat,
  Packer,
  Paragraph,
  type ParagraphChild,
  Table,
  TableCell,
  TableRow,
  TextRun,
  WidthType,
} from "docx";
import { type Content, type Element, elementsIn, isNote, type Paper } from "./paper.js";

/** In twentieths of a point. */
const INDENT = 480;
const TEXT_WIDTH = 9_000;
const DEEPEST_LEVEL = 8;
const RIGHT_TO_LEFT = new Set(["ar", "fa", "he", "ur"]);

const HEADINGS = [
  HeadingLevel.TITLE,
  HeadingLevel.HEADING_1,
  HeadingLevel.HEADING_2,
  HeadingLevel.HEADING_3,
  HeadingLevel.HEADING_4,
  HeadingLevel.HEADING_5,
];

const RUNS: Partial<Record<Element["tag"], IRunOptions>> = {
  em: { italics: true },
  strong: { bold: true },
  th: { bold: true },
  s: { strike: true },
  code: { font: "Consolas" },
  mark: { shading: { fill: "FFF2A8" } },
  a: { style: "Hyperlink" },
};

/** A Word file whose headings, lists, tables and footnotes are Word's own. */
export function asDocx({ title, language, blocks }: Paper): Promise<Buffer> {
  const writer = new Writer(RIGHT_TO_LEFT.has(language));
  const children = blocks.flatMap((block) => writer.block(block, 0));
  return Packer.toBuffer(
    new Document({
      title,
      creator: "Soundcheck",
      lastModifiedBy: "Soundcheck",
      styles: stylesFor(language),
      numbering: { config: writer.lists },
      footnotes: Object.fromEntries(writer.notes.map((note, index) => [index + 1, { children: [note] }])),
      sections: [{ children }],
    }),
  );
}

/** Gathers the footnotes and the lists' numberings, which Word keeps apart from the text. */
class Writer {
  readonly notes: Paragraph[] = [];
  readonly lists: INumberingOptions["config"][number][] = [];

  constructor(readonly bidirectional: boolean) {}

  block(element: Element, level: number, options: IParagraphOptions = {}): (Paragraph | Table)[] {
    const { tag, number = 1, children } = element;
    const indented = level > 0 && !options.numbering ? { indent: { start: INDENT * level } } : {};
    switch (tag) {
      case "blockquote":
        return elementsIn(element).flatMap((inner) => this.block(inner, level + 1));
      case "ul":
      case "ol":
        return this.#list(element, Math.min(level, DEEPEST_LEVEL));
      case "table":
        // Word would join two tables that touch.
        return [this.#table(element), new Paragraph({})];
      case "hr":
        return [new Paragraph({ thematicBreak: true })];
      case "pre": {
        const lines = children.join("").split("\n");
        const runs = lines.map(
          (text, index) => new TextRun({ ...RUNS.code, text, break: index > 0 ? 1 : 0 }),
        );
        return [new Paragraph({ ...options, ...indented, children: runs })];
      }
      case "heading":
        return [this.#paragraph(element, { heading: HEADINGS[number - 1] })];
      default:
        return [this.#paragraph(element, { ...options, ...indented })];
    }
  }

  #list(list: Element, level: number): (Paragraph | Table)[] {
    const reference = `list-${this.lists.length}`;
    const levels = Array.from({ length: level + 1 }, (_, each) => ({
      level: each,
      ...(list.tag === "ol"
        ? { format: LevelFormat.DECIMAL, text: `%${each + 1}.`, start: list.number }
        : { format: LevelFormat.BULLET, text: "•" }),
      style: { paragraph: { indent: { left: INDENT * (each + 1), hanging: 320 } } },
    }));
    this.lists.push({ reference, levels });
    return elementsIn(list).flatMap((item) =>
      elementsIn(item).flatMap((inner, index) =>
        this.block(inner, level + 1, index === 0 ? { numbering: { reference, level } } : {}),
      ),
    );
  }

  #table(table: Element): Table {
    const rows = elementsIn(table).flatMap(elementsIn).map(elementsIn);
    const cellOf = (cell: Element): TableCell =>
      new TableCell({ children: [this.#paragraph(cell, { spacing: { after: 0 } })] });
    return new Table({
      width: { size: 100, type: WidthType.PERCENTAGE },
      columnWidths: rows[0]?.map((_, __, { length }) => Math.floor(TEXT_WIDTH / length)),
      margins: { top: 40, bottom: 40, left: 100, right: 100 },
      rows: rows.map(
        (cells, index) =>
          new TableRow({ tableHeader: index === 0 || undefined, children: cells.map(cellOf) }),
      ),
    });
  }

  #paragraph({ tag, children }: Element, options: IParagraphOptions): Paragraph {
    const bidirectional = this.bidirectional || undefined;
    return new Paragraph({ ...options, bidirectional, children: this.#runs(children, RUNS[tag] ?? {}) });
  }

  #runs(contents: Content[], style: IRunOptions): ParagraphChild[] {
    return contents.flatMap((content, index) => {
      if (typeof content === "string") return new TextRun({ ...style, text: content });
      const { tag, url, children } = content;
      if (tag === "br") return new TextRun({ break: 1 });
      if (tag === "note") {
        const note = this.#paragraph({ tag, children: [" ", ...children] }, { style: "FootnoteText" });
        const comma = isNote(contents[index - 1]) ? [new TextRun({ text: ",", superScript: true })] : [];
        return [...comma, new FootnoteReferenceRun(this.notes.push(note))];
      }
      const runs = this.#runs(children, { ...style, ...RUNS[tag] });
      return url ? new ExternalHyperlink({ link: url, children: runs }) : runs;
    });
  }
}

/** Sizes are in half points. */
function stylesFor(language: string): IStylesOptions {
  const heading = (size: number): NonNullable<IStylesOptions["default"]>["heading1"] => ({
    run: { size, bold: true },
    paragraph: { keepNext: true, spacing: { before: 280, after: 120 } },
  });
  return {
    // The headings are based on it, and some readers do not know them without it.
    paragraphStyles: [{ id: "Normal", name: "Normal", quickFormat: true }],
    default: {
      document: {
        run: { font: "Calibri", size: 22, language: { value: language } },
        paragraph: { spacing: { after: 140 } },
      },
      title: heading(40),
      heading1: heading(30),
      heading2: heading(26),
      heading3: heading(22),
      footnoteText: { run: { size: 18 } },
    },
  };
}

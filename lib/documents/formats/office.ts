import { readFileSync } from "node:fs";
import * as anydoc from "@firecrawl/anydoc-wasm";
import type { Section } from "../../contract/document.js";
import { raised } from "../../text/characters.js";
import { type Block, blocksOfGrid, lineOf, listItem, listNumber, sectionsOf } from "../outline.js";
import type { ReadFile } from "../reader.js";
import { refusals } from "../refusals.js";
import { type OfficeFormat, restyled, SLIDE_MARK } from "./office-styles.js";

anydoc.initSync({
  module: readFileSync(new URL("anydoc_wasm_bg.wasm", import.meta.resolve("@firecrawl/anydoc-wasm"))),
});

const NUMBER_STYLES = { decimal: "1", lowerAlpha: "a", upperAlpha: "A", lowerRoman: "i", upperRoman: "I" };

export function readWordProcessed(bytes: Buffer, format: Exclude<OfficeFormat, "pptx">): ReadFile {
  const { blocks, notes } = parse(bytes, format);
  // At the end without a heading, notes would seem to belong to the last one.
  const noted = notes.flatMap((note, index) => listItem(`${index + 1}.`, blocksOf(note.blocks)));
  const below = noted.length > 0 ? [{ text: "Notes", level: 1 }, ...noted] : [];
  return { sections: sectionsOf([...blocksOf(blocks), ...below]), pages: null, warnings: [] };
}

export function readSlides(bytes: Buffer): ReadFile {
  const slides: { isHidden: boolean; blocks: anydoc.Block[] }[] = [];
  for (const block of parse(bytes, "pptx").blocks) {
    const mark = SLIDE_MARK.exec(textOf(block.content));
    if (mark) slides.push({ isHidden: mark[1] === "hidden", blocks: [] });
    else slides.at(-1)?.blocks.push(block);
  }
  const hidden = slides.flatMap(({ isHidden }, index) => (isHidden ? [index + 1] : []));
  return {
    sections: slides.flatMap(({ isHidden, blocks }, index) =>
      isHidden ? [] : sectionsOfSlide(blocks).map((section) => ({ ...section, slide: index + 1 })),
    ),
    pages: null,
    warnings: hidden.length > 0 ? [`Hidden slides were left out: ${hidden.join(", ")}.`] : [],
  };
}

/** The title comes first wherever it was drawn, and the notes, which anydoc quotes, last. */
function sectionsOfSlide(blocks: anydoc.Block[]): Section[] {
  const titles = blocks.filter(({ kind }) => kind === "heading");
  const notes = blocks.filter(({ kind }) => kind === "blockQuote");
  const body = blocks.filter((block) => !titles.includes(block) && !notes.includes(block));
  return sectionsOf([...blocksOf([...titles, ...body]), ...listItem("Speaker's notes:", blocksOf(notes))]);
}

function parse(bytes: Buffer, format: OfficeFormat): anydoc.Document {
  try {
    return anydoc.toDocument(restyled(bytes, format), format);
  } catch (error) {
    const { code } = error as { code?: anydoc.ConvertErrorCode };
    if (code === "encrypted") throw refusals.password();
    throw code === "resourceLimit" ? refusals.tooComplex() : error;
  }
}

function blocksOf(blocks: readonly anydoc.Block[] = []): Block[] {
  return blocks.flatMap(({ content, level, list, table, blocks: quoted, text }): Block[] => {
    if (list) return listBlocks(list);
    if (table) return tableBlocks(table);
    if (quoted) return blocksOf(quoted);
    const line = text ?? textOf(content);
    return line.trim() ? [{ text: line, level }] : [];
  });
}

function textOf(content: readonly anydoc.Inline[] = []): string {
  const pieces = content.map(({ kind, text = "", style, content: linked, checked }) => {
    if (kind === "lineBreak") return "\n";
    if (kind === "checkbox") return checked ? "☑ " : "☐ ";
    if (style?.strike) return "";
    // See `restyled`: italic stands for raised.
    return linked ? textOf(linked) : style?.italic ? raised(text) : text;
  });
  return pieces.join("").replace(/ {2,}/g, " ");
}

function listBlocks({ marker, start, items }: anydoc.List): Block[] {
  return items.flatMap(({ markerLabel, blocks }, index) =>
    marker === "bullet"
      ? listItem("", blocksOf(blocks))
      : listItem(markerLabel ?? `${listNumber(start + index, NUMBER_STYLES[marker])}.`, blocksOf(blocks)),
  );
}

function tableBlocks({ grid, headerRows, kind }: anydoc.Table): Block[] {
  const cells = grid.map((row) => row.map(({ cell }) => blocksOf(cell?.blocks)));
  if (kind === "layout" || cells.flat(2).some(({ table }) => table)) return cells.flat(2);
  const rows = grid.map((row, top) =>
    row.map(({ originRow = top, originCol }, left) =>
      (originCol ?? left) < left ? null : lineOf(cells[originRow]?.[left] ?? []),
    ),
  );
  return blocksOfGrid(rows, headerRows);
}

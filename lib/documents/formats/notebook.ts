import { stripVTControlCharacters } from "node:util";
import { z } from "zod";
import type { Block } from "../outline.js";
import { htmlBlocks } from "./html.js";
import { markdownBlocks } from "./markdown.js";

const lines = z.union([z.string(), z.array(z.string()).transform((parts) => parts.join(""))]).optional();
const output = z.object({
  text: lines,
  data: z.object({ "text/html": lines, "text/plain": lines }).optional(),
});
const notebook = z.object({
  cells: z.array(z.object({ cell_type: z.string(), source: lines, outputs: z.array(output).default([]) })),
});

/** A Jupyter notebook's text, code and results. A data frame's HTML form is its table. */
export function notebookBlocks(json: string): Block[] {
  return notebook.parse(JSON.parse(json)).cells.flatMap(({ cell_type, source = "", outputs }) => {
    if (cell_type === "markdown") return markdownBlocks(source);
    const results = outputs.flatMap(({ text, data }) =>
      data?.["text/html"]
        ? htmlBlocks(data["text/html"])
        : [{ text: stripVTControlCharacters(text ?? data?.["text/plain"] ?? "") }],
    );
    // As an item, the code is never taken for the caption of the table that it prints.
    return [{ text: source, isItem: true }, ...results];
  });
}

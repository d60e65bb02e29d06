import { accessSync, constants, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { addressSchema } from "../../lib/contract/document.js";
import { UsageError } from "../failure.js";
import { valid } from "../options.js";
import { reading, reasonOf } from "./files.js";

export interface Found {
  /** Paths, and web addresses. */
  files: string[];
  skipped: { path: string; reason: string }[];
}

const DOCUMENT_TYPES = new Set(
  `pdf docx odt rtf epub pptx xlsx xlsm ods csv tsv eml mbox ics vcf ipynb mht mhtml html htm xhtml md markdown txt text rst vtt srt`
    .split(/\s+/)
    .map((type) => `.${type}`),
);

export function isAddress(given: string): boolean {
  return /^[a-z]+:\/\//i.test(given);
}

/** The addresses and files named, whatever their type, and the documents in the folders named. Throws if there are none. */
export function findDocuments(paths: string[]): Found {
  const found: Found = { files: [], skipped: [] };
  const seen = new Set<string>();

  function isNew(path: string): boolean {
    const real = realpathSync(path);
    return !seen.has(real) && Boolean(seen.add(real));
  }

  function walk(folder: string): void {
    if (!isNew(folder)) return;
    for (const entry of readdirSync(folder).sort()) {
      if (entry.startsWith(".")) continue;
      const path = join(folder, entry);
      try {
        visit(path);
      } catch (error) {
        found.skipped.push({ path, reason: reasonOf(error) });
      }
    }
  }

  function visit(path: string): void {
    const stats = statSync(path);
    if (basename(path) === "node_modules") {
      found.skipped.push({ path, reason: "it holds installed packages" });
    } else if (stats.isDirectory()) {
      walk(path);
    } else if (!stats.isFile() || !DOCUMENT_TYPES.has(extname(path).toLowerCase())) {
      found.skipped.push({ path, reason: "its name is not that of a document" });
    } else if (isNew(path)) {
      found.files.push(path);
    }
  }

  for (const given of paths) {
    if (isAddress(given)) {
      found.files.push(valid(addressSchema, given, () => "The address"));
      continue;
    }
    reading(given, (path) => {
      accessSync(path, constants.R_OK);
      if (statSync(path).isDirectory()) walk(path);
      else found.files.push(path);
    });
  }
  if (paths.length > 0 && found.files.length === 0) {
    throw new UsageError(
      `There is no PDF or other document in ${paths.join(", ")}. Pictures and recordings are added only when named.`,
    );
  }
  return found;
}

import { posix } from "node:path";
import { unescape as unescapeUrl } from "node:querystring";
import { DomUtils, parseDocument } from "htmlparser2";
import { decodeText } from "../encoding.js";
import { sectionsOf } from "../outline.js";
import type { ReadFile } from "../reader.js";
import { refusals } from "../refusals.js";
import { htmlBlocks } from "./html.js";
import { unzip } from "./zip.js";

const NOT_MEDIA = /(?<!\.(?:jpe?g|png|gif|webp|[ot]tf|woff2?|mp[34]|m4a))$/i;

/** A book's chapters in reading order, each read as a page with its style sheets. */
export function readEpub(bytes: Buffer): ReadFile {
  const files = unzip(bytes, NOT_MEDIA);
  const textOf = (path: string): string => {
    const file = files.get(path);
    const text = file && decodeText(file);
    if (text === undefined) throw refusals.damaged("EPUB");
    return text;
  };
  const [packagePath = ""] = tagsIn(textOf("META-INF/container.xml"), "rootfile").map(
    (tag) => tag["full-path"],
  );
  const contents = textOf(packagePath);
  const items = tagsIn(contents, "item");
  const chapters = tagsIn(contents, "itemref")
    .flatMap(({ idref }) => items.filter(({ id }) => id === idref))
    .filter((item) => item["media-type"]?.includes("html") && !item.properties?.includes("nav"))
    .map(({ href }) => beside(packagePath, href));

  // Fonts are often encrypted in books that are free to read.
  const encrypted = tagsIn(files.get("META-INF/encryption.xml")?.toString() ?? "", "CipherReference");
  if (encrypted.some(({ URI }) => chapters.includes(beside("", URI)))) throw refusals.copyProtected();

  const blocks = chapters.flatMap((path) => {
    const page = textOf(path);
    const styles = tagsIn(page, "link").map(({ href }) => files.get(beside(path, href))?.toString() ?? "");
    return htmlBlocks(page, { styles: styles.join("\n"), isChapter: true });
  });
  return { sections: sectionsOf(blocks), pages: null, warnings: [] };
}

/** The attributes of each element of this name, in any namespace. */
function tagsIn(xml: string, name: string): Record<string, string>[] {
  const isWanted = (tag: string): boolean => tag.split(":").at(-1) === name;
  const elements = DomUtils.getElementsByTagName(isWanted, parseDocument(xml, { xmlMode: true }));
  return elements.map(({ attribs }) => attribs);
}

function beside(path: string, href = ""): string {
  return posix.join(posix.dirname(path), unescapeUrl(href));
}

import { unzipSync } from "fflate";
import mammoth from "mammoth";
import { LIMITS } from "../../contract/limits.js";
import type { Block } from "../outline.js";
import { refusals } from "../refusals.js";
import { htmlBlocks } from "./html.js";

const OPTIONS = {
  styleMap: ["p[style-name='Title'] => h1:fresh", "strike => del"],
  includeEmbeddedStyleMap: false,
  // Never unpacks the picture.
  convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
};

export async function docxBlocks(buffer: Buffer): Promise<Block[]> {
  if (unpackedSize(buffer) > LIMITS.unpackedBytes) throw refusals.unpacksTooLarge();
  const { value: html } = await mammoth.convertToHtml({ buffer }, OPTIONS);
  // Notes are listed at the end, where they would seem to belong to the last heading.
  return htmlBlocks(html.replace(/<ol><li id="(?:foot|end)note-/, "<h1>Notes</h1>$&"));
}

/** As the archive declares it. One that lies meets the memory cap instead. */
function unpackedSize(archive: Buffer): number {
  let size = 0;
  unzipSync(archive, {
    filter({ originalSize }) {
      size += originalSize;
      return false;
    },
  });
  return size;
}

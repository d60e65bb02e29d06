import sharp from "sharp";
import { LIMITS } from "../../contract/limits.js";
import { recognize } from "../ocr/recognize.js";
import { linesOf } from "../pdf/read-page.js";
import { sectionsOfPages } from "../pdf/sections.js";
import type { ReadFile, ReadOptions } from "../reader.js";
import { refusals } from "../refusals.js";

/** A photo, a screenshot or a scan. Only a TIFF has pages: the frames of other formats are an animation. */
export async function readPicture(bytes: Buffer, { ocrLanguages }: ReadOptions): Promise<ReadFile> {
  const { format, pages = 1, autoOrient: size } = await sharp(bytes, { limitInputPixels: false }).metadata();
  const count = format === "tiff" ? pages : 1;
  if (size.width * size.height > LIMITS.picturePixels) throw refusals.tooManyPixels();
  if (count > LIMITS.ocrPages) throw refusals.tooManyScans(count);
  const options = { autoOrient: true, limitInputPixels: LIMITS.picturePixels };
  const pictures = Array.from({ length: count }, (_, page) => async () => sharp(bytes, { ...options, page }));
  const words = await recognize(pictures, ocrLanguages);
  const sections = sectionsOfPages(words.map((spans, at) => ({ number: at + 1, lines: linesOf(spans) })));
  if (sections.length === 0) throw refusals.noWordsSeen();
  return {
    sections: sections.map(({ page, ...section }) => ({ ...section, ...(count > 1 && { page }), ocr: true })),
    pages: count > 1 ? count : null,
    warnings: [],
  };
}

import { zipSync } from "fflate";
import { unzipOffice } from "./zip.js";

export type OfficeFormat = "docx" | "odt" | "rtf" | "pptx";

/** The paragraph that `restyled` puts first on each slide. */
export const SLIDE_MARK = /^soundcheck-slide-(shown|hidden)$/;

type Rewrite = [pattern: RegExp, replacement: string];

const markShape = (state: string): string =>
  `<p:sp><p:nvSpPr><p:cNvPr id="0" name=""/><p:cNvSpPr/><p:nvPr/></p:nvSpPr><p:txBody><a:p><a:r><a:t>soundcheck-slide-${state}</a:t></a:r></a:p></p:txBody></p:sp>`;

const REWRITES: Record<OfficeFormat, Rewrite[]> = {
  docx: [
    [/<(\w+):i(?:\s[^>]*)?(?:\/>|>\s*<\/\1:i>)/g, ""],
    [/<(\w+):vertAlign\s+\1:val=.superscript.\s*(?:\/>|><\/\1:vertAlign>)/g, "<$1:i/>"],
    [/<(\w+):vertAlign\s+\1:val=.baseline.\s*\/>/g, '<$1:i $1:val="0"/>'],
    [/<w:strike w:val="(?:0|false)"\/>(?=(?:<w:\w+[^>]*\/>){0,8}<w:vanish\/>)/g, ""],
    [/<(\w+):vanish(?: \1:val=.(?:1|true|on).)?\s*\/>/g, "<$1:strike/>"],
  ],
  odt: [
    [/\sfo:font-style=.\w+./g, ""],
    [/ style:text-position="(?:super|[1-9])[^"]*"/g, ' fo:font-style="italic"'],
    [
      /(<style:text-properties(?![^>]*line-through-style)[^>]*) text:display="none"/g,
      '$1 style:text-line-through-style="solid"',
    ],
  ],
  rtf: [
    [/(?<!\\)\\i(?![a-z])\d?/g, "\\ulnone"],
    [/(?<!\\)\\(?:super|up[1-9]\d*)(?![a-z])/g, "\\i"],
    [/(?<!\\)\\(?:nosupersub|up0)(?![a-z])/g, "\\i0"],
    [/(?<!\\)\\(?:v|deleted)(?![a-z])/g, "\\strike"],
  ],
  pptx: [
    [/(?<=<a:(?:rPr|defRPr)\b[^<>]{0,300})\si=.\w+./g, ""],
    [/(?<=<a:rPr\b[^<>]{0,300}) baseline="[1-9]\d*%?"/g, ' i="1"'],
    [/(<p:sld\s[^>]*show="(?:0|false)".*?<p:spTree>)/s, `$1${markShape("hidden")}`],
    [/(<p:sld\s(?![^>]*show="(?:0|false)").*?<p:spTree>)/s, `$1${markShape("shown")}`],
  ],
};

/**
 * anydoc works out numbering and inherited styles, but does not report raised text (10⁶ would read 106), hidden
 * text, or where a slide begins. So it is given a copy that says these in terms it does report: raised text is
 * the only italic text, hidden text is struck out, and each slide opens with a mark.
 */
export function restyled(bytes: Buffer, format: OfficeFormat): Uint8Array {
  // Latin-1 maps each byte to one character and back, so the file's own encoding is untouched.
  const rewrite = (part: Buffer): Buffer =>
    Buffer.from(
      REWRITES[format].reduce((text, [pattern, to]) => text.replace(pattern, to), part.toString("latin1")),
      "latin1",
    );
  if (format === "rtf") return rewrite(bytes);
  const parts = [...unzipOffice(bytes)].map(([name, part]) => [name, rewrite(part)]);
  return zipSync(Object.fromEntries(parts), { level: 0 });
}

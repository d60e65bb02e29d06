import { isUtf8 } from "node:buffer";
import { stripVTControlCharacters } from "node:util";
// Node 20's own decoder reads Windows-1252 as Latin-1, which loses "€" and curly quotes.
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding.js";
import sniffHtmlEncoding from "html-encoding-sniffer";
import { refusals } from "./refusals.js";

export interface DecodedText {
  text: string;
  warnings: string[];
}

const SAMPLE_BYTES = 64 * 1024;
const CONTROL = /(?![\t-\r])\p{Cc}/gu;
const NOT_TEXT = /(?![\t-\r])[\p{Cc}\p{Co}\p{Cn}\uFFFD]/gu;

/** The text, with "\n" for every line end; undefined if the bytes are not text. */
export function decodeText(bytes: Buffer): DecodedText | undefined {
  const encoding = encodingOf(bytes);
  if (!encoding) return undefined;
  const text = decode(bytes, encoding)
    .replace(/\r\n?|[\v\u0085\u2028]/g, "\n")
    .replace(/[\f\u2029]/g, "\n\n");
  const lossy = text.includes("\uFFFD") && !isUtf8(bytes);
  return {
    text,
    warnings: lossy ? ["Some characters are damaged in this file, and are shown as \uFFFD."] : [],
  };
}

function encodingOf(bytes: Buffer): string | undefined {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const marked = getBOMEncoding(bytes);
  if (marked) return isRare(CONTROL, decode(sample, marked)) ? marked : undefined;

  const asUtf8 = decode(sample, "utf-8");
  const singleBytes = isRare(CONTROL, asUtf8);
  if (singleBytes && isUtf8(bytes)) return "utf-8";
  const utf16 = utf16Of(sample);
  if (utf16 || !singleBytes) return utf16;
  if (isMostlyUtf8(bytes)) return "utf-8";

  const declared = sniffHtmlEncoding(sample, { defaultEncoding: "UTF-8" });
  if (declared !== "UTF-8") return declared;
  if (!isWestern(sample)) throw refusals.unknownEncoding();
  return "windows-1252";
}

function decode(bytes: Buffer, encoding: string): string {
  const text = new TextDecoder(encoding).decode(bytes);
  return text.includes("\x1b") ? stripVTControlCharacters(text) : text;
}

/** Without a byte-order mark, UTF-16 shows in the zero bytes of its spaces, line ends and Latin letters. */
function utf16Of(sample: Buffer): string | undefined {
  if (!sample.includes(0)) return undefined;
  const [likeliest] = ["utf-16le", "utf-16be"]
    .map((encoding) => ({ encoding, text: decode(sample, encoding) }))
    .filter(({ text }) => isRare(NOT_TEXT, text))
    .sort((a, b) => commonness(b.text) - commonness(a.text));
  // One stray zero in single-byte text also decodes, as nothing but Chinese.
  return likeliest && commonness(likeliest.text) > likeliest.text.length / 50
    ? likeliest.encoding
    : undefined;
}

function commonness(text: string): number {
  // Not "N", which is also the very common "一" with its bytes swapped.
  return countOf(/[ -MO-~\r\n，。、]/g, text);
}

function isMostlyUtf8(bytes: Buffer): boolean {
  const text = bytes.toString("utf8", 0, 16 * SAMPLE_BYTES);
  return countOf(/[^\p{ASCII}\uFFFD]/gu, text) > 2 * countOf(/\uFFFD/g, text);
}

/** Accented letters come one or two at a time. Whole words of high bytes are another script's code page. */
function isWestern(sample: Buffer): boolean {
  const text = sample.toString("latin1").replace(/(.)\1+/g, "$1");
  const inWords = text.match(/\P{ASCII}{4,}/gu)?.join("").length ?? 0;
  return inWords <= countOf(/\P{ASCII}/gu, text) / 3;
}

function isRare(pattern: RegExp, text: string): boolean {
  return countOf(pattern, text) <= Math.max(text.length / 100, text.length > 20 ? 1 : 0);
}

function countOf(pattern: RegExp, text: string): number {
  return text.match(pattern)?.length ?? 0;
}

import { stripVTControlCharacters } from "node:util";
// Node 20's own decoder reads Windows-1252 as Latin-1, which loses "€" and curly quotes.
import { TextDecoder } from "@exodus/bytes/encoding.js";
import declaredEncoding from "html-encoding-sniffer";

/**
 * UTF-8, or what a byte-order mark, a server's `charset` or a page's `<meta>` declares. Undefined if the bytes are not that.
 * Nothing is guessed, since a wrong guess turns "£5" into "Ł5" without a word.
 */
export function decodeText(bytes: Uint8Array, charset?: string): string | undefined {
  try {
    const encoding = declaredEncoding(bytes, {
      transportLayerEncodingLabel: charset,
      defaultEncoding: "UTF-8",
    });
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return isBinary(text) ? undefined : plainLines(text);
  } catch {
    return undefined;
  }
}

/** Zero bytes are valid UTF-8, but no text has several so close together. */
function isBinary(text: string): boolean {
  return /\0.?\0/s.test(text.slice(0, 100));
}

/** With "\n" for every line end, and without a terminal's colours. */
function plainLines(text: string): string {
  return stripVTControlCharacters(text)
    .replace(/\r\n?|[\v\u0085\u2028]/g, "\n")
    .replace(/[\f\u2029]/g, "\n\n");
}

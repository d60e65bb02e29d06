import type { Source } from "../../client/index.js";
import { HEADING_SEPARATOR } from "../../lib/documents/passages.js";
import { describeDate, describePlace, headingBesidePlace } from "../../lib/text/place.js";
import { dotted } from "./format.js";

/** The address if it is safe to link to: `javascript:` and its like are not. */
export function webAddress(url: string | null | undefined): URL | null {
  const address = url && URL.canParse(url) ? new URL(url) : null;
  return address && ["http:", "https:"].includes(address.protocol) ? address : null;
}

/** Where a passage is from: its site and date, or its place in a document. */
export function placeOf({ kind, url, ...place }: Source): string {
  const innermost = headingBesidePlace(place)?.split(HEADING_SEPARATOR).at(-1);
  const where = dotted(...describePlace(place)).replace(/^./, (first) => first.toUpperCase());
  const site = webAddress(url)?.hostname.replace(/^www\./, "");
  if (kind === "document") return dotted(site, describeDate(place), where, innermost) || "Your document";
  return dotted(site ?? "Web", describeDate(place));
}

export interface Excerpt {
  before: string;
  quote: string;
  after: string;
}

/** A passage split around its quote, with about `context` characters on either side. */
export function excerptOf(passage: string, quote: string | null, context: number): Excerpt {
  const start = quote ? passage.indexOf(quote) : -1;
  if (!quote || start < 0) return { before: passage, quote: "", after: "" };
  const before = [...passage.slice(0, start)];
  const after = [...passage.slice(start + quote.length)];
  return {
    before: before.length > context ? `…${fromWord(before.slice(-context).join(""))}` : before.join(""),
    quote,
    after: after.length > context ? `${toWord(after.slice(0, context).join(""))}…` : after.join(""),
  };
}

function fromWord(text: string): string {
  return text.slice(text.indexOf(" ") + 1);
}

function toWord(text: string): string {
  return text.includes(" ") ? text.slice(0, text.lastIndexOf(" ")) : text;
}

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

import type { Source } from "../../lib/contract/research.js";
import { describePlace } from "../../lib/text/place.js";
import { cutToShare, takeFitting } from "./prompting.js";

/** A passage as a prompt shows it. */
export interface GivenPassage {
  n: number;
  title: string;
  place?: string;
  date?: string;
  text: string;
}

/** The best passage is given even if it has to be cut. */
export function fitPassages(sources: readonly Source[], room: number): GivenPassage[] {
  const passages = sources.map(({ n, title, heading, publishedAt, passage, ...place }) => ({
    n,
    title: heading ? `${title}: ${heading}` : title,
    place: describePlace(place).join(", ") || undefined,
    date: publishedAt,
    text: passage,
  }));
  const fitting = takeFitting(passages, room);
  return fitting.length > 0
    ? fitting
    : passages.slice(0, 1).map((p) => ({ ...p, text: cutToShare(p.text, room, 0.8) }));
}

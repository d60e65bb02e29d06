import type { Source } from "../../client/index.js";
import { describePlace, headingBesidePlace } from "../../lib/text/place.js";
import type { Look } from "../terminal/look.js";
import { oneLine } from "../terminal/safe.js";

export function sourceLines(source: Source, look: Look, { passage }: { passage: boolean }): string[] {
  const lead = `  [${source.n}] `;
  const indent = " ".repeat(lead.length);
  const place = [headingBesidePlace(source), ...describePlace(source), source.publishedAt].filter(Boolean);
  const title =
    oneLine(source.title) + look.paint("dim", place.map((part) => ` · ${oneLine(`${part}`)}`).join(""));
  return [
    ...look.wrap(title, look.paint("cyan", lead)),
    // Unwrapped, so that the terminal can open it.
    ...(source.url ? [indent + look.paint(["dim", "underline"], oneLine(source.url))] : []),
    ...(passage ? look.wrap(look.paint("dim", oneLine(source.passage)), indent) : []),
  ];
}

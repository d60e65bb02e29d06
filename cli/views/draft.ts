import type { CheckResult, Claim, Source } from "../../client/index.js";
import { findQuote } from "../../lib/checking/quote.js";
import { describePlace } from "../../lib/text/place.js";
import type { Look } from "../terminal/look.js";
import { oneLine, printable } from "../terminal/safe.js";
import { claimsView, MARKS } from "./claims.js";

/** The draft with a mark after each claim, then what is wrong with it, and where the sources are. */
export function draftView(
  draft: string,
  { claims, sources = [] }: CheckResult & { sources?: Source[] },
  look: Look,
): string[] {
  const faults = claims.filter(({ verdict }) => verdict !== "supported");
  const tally = Object.keys(MARKS).map(
    (verdict) => `${claims.filter((claim) => claim.verdict === verdict).length} ${verdict}`,
  );
  return [
    ...markedUp(printable(draft.trim()), claims, look).split("\n"),
    "",
    ...claimsView({ claims: faults }, look),
    ...sources.flatMap(({ n, title, ...place }) =>
      look.wrap(oneLine([title, ...describePlace(place)].join(", ")), `  [${n}] `),
    ),
    claims.length > 0 ? `${tally.join(", ")}.` : "The text has no claim to check.",
  ];
}

function markedUp(draft: string, claims: readonly Claim[], look: Look): string {
  // A claim has a link's words without its address.
  const words = draft.replace(/\]\([^()\s]*\)/g, (address) => " ".repeat(address.length));
  const marks = new Map<number, string>();
  let after = 0;
  for (const { text, verdict, source } of claims) {
    const places = findQuote(text, words).filter(({ start }) => start >= after);
    const { sign, style } = MARKS[verdict];
    for (const [index, { end }] of places.entries()) {
      const closing = /^(?:\]\([^()\s]*\)|[*_`)\]"”.!?])*/.exec(draft.slice(end))?.[0] ?? "";
      const at = end + closing.length;
      // A repeat takes the mark too, unless it is a claim of its own or a part of a longer sentence.
      if (index === 0 || /^ *(?:\n|$)|[.!?]/.test(closing || draft.slice(at)))
        marks.set(at, look.paint(style, ` ‹${sign}${source ? ` ${source}` : ""}›`));
    }
    after = places[0]?.end ?? after;
  }
  return [...marks]
    .toSorted(([a], [b]) => b - a)
    .reduce((text, [at, mark]) => text.slice(0, at) + mark + text.slice(at), draft);
}

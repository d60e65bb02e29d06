import type { Phrases } from "../answers/phrases/phrasebook.js";
import { findQuote } from "../checking/quote.js";
import { relate } from "../checking/relate.js";
import type { Claim } from "../contract/validation.js";
import type { Changes } from "../contract/watch.js";

export interface SupportedClaim {
  text: string;
  quote: string;
}

export interface Knowledge {
  /** Newest first, so that a figure that returns to an old value is still a change. */
  findings: readonly SupportedClaim[];
  /** What the sources said when this question was last asked. */
  passages: readonly string[];
}

const MOST_TOLD = 5;

export function findingsOf(claims: readonly Claim[]): SupportedClaim[] {
  return claims.flatMap(({ verdict, origin, text, quote }) =>
    verdict === "supported" && origin === "answer" && quote ? [{ text, quote }] : [],
  );
}

/** What a run found that the conversation did not know. `denied` are earlier findings that new sources contradict. */
export function changesSince(
  known: Knowledge,
  found: readonly SupportedClaim[],
  denied: readonly SupportedClaim[],
): Changes {
  const changes: Changes = { added: [], changed: [], contradicted: [] };
  // A model rewords and reselects from run to run. Only new words in a source are news.
  const fresh = found.filter(
    ({ quote }) => !known.passages.some((passage) => findQuote(quote, passage).length > 0),
  );
  for (const finding of fresh) {
    const { relation, before } = latestRelated(known.findings, finding);
    if (relation === "unrelated") changes.added.push(finding.text);
    else if (relation !== "same") changes[relation].push({ before, after: finding.text });
  }
  const told = new Set([...changes.changed, ...changes.contradicted].map(({ before }) => before));
  for (const { text, quote } of denied)
    if (!told.has(text)) changes.contradicted.push({ before: text, after: quote });
  return changes;
}

export function hasChanges({ added, changed, contradicted }: Changes): boolean {
  return added.length + changed.length + contradicted.length > 0;
}

/** Each change in a sentence or two, the gravest first. */
export function describeChanges({ added, changed, contradicted }: Changes, say: Phrases): string[] {
  return [
    ...contradicted.map(({ before, after }) => say.noLongerHolds(before, after)),
    ...changed.map(({ before, after }) => say.hasChanged(before, after)),
    ...added.map(say.isNew),
  ];
}

export function spokenChanges(changes: Changes, say: Phrases): string {
  return describeChanges(changes, say).slice(0, MOST_TOLD).join(" ");
}

function latestRelated(
  known: readonly SupportedClaim[],
  finding: SupportedClaim,
): { relation: ReturnType<typeof relate>; before: string } {
  for (const earlier of known) {
    const byQuote = earlier.quote === finding.quote ? "same" : relate(earlier.quote, finding.quote);
    const relation = byQuote === "unrelated" ? relate(earlier.text, finding.text) : byQuote;
    if (relation !== "unrelated") return { relation, before: earlier.text };
  }
  return { relation: "unrelated", before: "" };
}

import { asSentences } from "../answers/aloud.js";
import type { Phrases } from "../answers/phrases/phrasebook.js";
import { sameClaim } from "../checking/heard.js";
import { findQuote, wordingOf } from "../checking/quote.js";
import { type Relation, relate } from "../checking/relate.js";
import type { Claim } from "../contract/validation.js";
import type { Changes } from "../contract/watch.js";
import { likeness } from "../retrieval/statements.js";
import { splitSentences } from "../text/sentences.js";

export interface SupportedClaim {
  text: string;
  quote: string;
}

/** What a run is compared with: the last time that its question was asked, or else the whole conversation. */
export interface Knowledge {
  /** Newest first. */
  findings: readonly SupportedClaim[];
  /** What the sources said when this question was last asked. */
  passages: readonly string[];
}

export interface Run {
  findings: readonly SupportedClaim[];
  passages: readonly string[];
  /** Earlier findings that its new passages contradict. */
  denied: readonly SupportedClaim[];
}

/** Of a finding's words, this share makes another the same statement. */
const SAME_STATEMENT = 0.5;
const MOST_TOLD = 5;

export function findingsOf(claims: readonly Claim[]): SupportedClaim[] {
  return claims.flatMap(({ verdict, origin, text, quote }) =>
    verdict === "supported" && origin === "answer" && quote ? [{ text, quote }] : [],
  );
}

export function changesSince(known: Knowledge, { findings, passages, denied }: Run): Changes {
  const changes: Changes = { added: [], changed: [], contradicted: [] };
  // A model rewords and reselects from run to run. Only new words in a source are news.
  const fresh = findings.filter(({ quote }) => !standsIn(known.passages, quote, passages));
  const lastRun = known.passages.length > 0 ? known.findings : [];
  const gone = lastRun.filter(({ quote }) => !standsIn(passages, quote, known.passages));
  for (const finding of fresh) {
    if (sameClaim(finding, lastRun)) continue;
    const { relation, before } = comparedWith(known.findings, gone, finding);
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
  return asSentences(describeChanges(changes, say).slice(0, MOST_TOLD));
}

/** Whether `passages` have the whole sentence that a quote was taken from: a quote may stop short of the word that changed. */
function standsIn(passages: readonly string[], quote: string, origins: readonly string[]): boolean {
  const holds = (text: string, words: string): boolean => findQuote(words, text).length > 0;
  const sentences = origins
    .filter((passage) => holds(passage, quote))
    .flatMap((passage) => splitSentences(passage).map(({ text }) => text))
    .filter((text) => holds(text, quote));
  return (sentences.length > 0 ? sentences : [quote]).every((words) =>
    passages.some((passage) => holds(passage, words)),
  );
}

function comparedWith(
  known: readonly SupportedClaim[],
  gone: readonly SupportedClaim[],
  finding: SupportedClaim,
): { relation: Relation; before: string } {
  // Where a source's sentence gave way to a like one, any other word is a change: no rule knows which words matter.
  const likenessTo = ({ text }: SupportedClaim): number => likeness(wordsOf(text), wordsOf(finding.text));
  const [replaced] = gone
    .filter((earlier) => likenessTo(earlier) >= SAME_STATEMENT)
    .sort((a, b) => likenessTo(b) - likenessTo(a));
  if (replaced) {
    const isDenied = relate(replaced.text, finding.text) === "contradicted";
    return { relation: isDenied ? "contradicted" : "changed", before: replaced.text };
  }
  for (const earlier of known) {
    const byQuote = relate(earlier.quote, finding.quote);
    const relation =
      byQuote === "unrelated" || byQuote === "same" ? relate(earlier.text, finding.text) : byQuote;
    if (relation === "unrelated") continue;
    return {
      relation: relation === "same" && gone.includes(earlier) ? "changed" : relation,
      before: earlier.text,
    };
  }
  return { relation: "unrelated", before: "" };
}

function wordsOf(text: string): Set<string> {
  return new Set(wordingOf(text).split(" "));
}

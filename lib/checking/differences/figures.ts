import { bestOf, shareIn, wordSet } from "../../text/words.js";
import { agrees, comparable, type Figure, sameNumber } from "../figures/figure.js";
import { clauseAround, neighbours, type Statement, termsIn, type Word } from "../reading/statement.js";
import { type Comparison, contradiction, type Difference, lack, RESTATED, restates } from "./difference.js";

/** A figure in its place. */
interface Mention {
  word: Word;
  figure: Figure;
  statement: Statement;
  /** The other terms of its clause, which say what it is a figure of. */
  topic: string[];
  /** The word after it: "lanes" in "8 lanes". */
  counted?: Word;
  /** Whether it follows "as of", and so may be the date of the source rather than one in it. */
  isDateline: boolean;
}

/** A reader can count to this in a list, so a source need not give the number. */
const COUNTABLE = 10;
/** Up to this, another language may spell a number in words that are not known here. */
const SPELLABLE = 100;
/** How far a figure's topic reaches on each side. */
const TOPIC_WORDS = 15;
const DATELINE = /\bas of (?:[\w,]+ ){0,2}$/i;
const DATE_PARTS = wordSet("year month day");
const EXTENTS = wordSet("long wide high deep thick");

/** Each figure of the claim must be in the source, and be said of the same thing. */
export function figureDifferences(comparison: Comparison): Difference[] {
  const claimed = mentionsIn(comparison.claim);
  if (claimed.length === 0) return [];
  const quoted = mentionsIn(comparison.quoted);
  const stated = [...quoted, ...comparison.context.flatMap(mentionsIn)];
  return claimed.flatMap((mention) => {
    const agreeing = stated.filter((other) => bearsOut(other, mention, comparison));
    const isQuoted = agreeing.some((other) => quoted.includes(other));
    const bestLikeness = Math.max(0, ...agreeing.map((other) => likeness(other, mention)));
    const rivals = quoted
      .filter((other) => !agreeing.includes(other) && isOfSameThing(other, mention, comparison))
      .filter((other) => {
        if (agreeing.length > 0 && agreeing.every((own) => isMixedUp(mention, own, other))) return true;
        const isClaimedToo = claimed.some(({ figure }) => agrees(figure, other.figure));
        return !isQuoted && !isClaimedToo && likeness(other, mention) >= bestLikeness;
      });
    const rival = bestOf(rivals, (other) => likeness(other, mention));
    if (rival) return contradiction("figure", `The source says ${shown(rival)}, not ${shown(mention)}.`);
    if (agreeing.length > 0 || goesWithoutSaying(mention, comparison)) return [];
    return lack("figure", `The source does not give the figure ${shown(mention)}.`);
  });
}

function mentionsIn(statement: Statement): Mention[] {
  return statement.words.flatMap((word, index) => {
    if (!word.figure) return [];
    const next = statement.words[index + 1];
    const counted = next?.term && next.clause === word.clause ? next : undefined;
    const isDateline =
      DATELINE.test(statement.text.slice(Math.max(0, word.start - 30), word.start)) &&
      DATE_PARTS.has(word.figure.kind);
    const near = statement.words.slice(Math.max(0, index - TOPIC_WORDS), index + TOPIC_WORDS);
    const topic = termsIn(near.filter((other) => other !== word && other.clause === word.clause));
    return { word, figure: word.figure, statement, topic, counted, isDateline };
  });
}

function likeness(stated: Mention, claimed: Mention): number {
  return shareIn(stated.topic, claimed.topic);
}

function bearsOut(stated: Mention, claimed: Mention, comparison: Comparison): boolean {
  if (!agrees(claimed.figure, stated.figure)) return false;
  // "10,000 traces" are not $10,000, where the source does speak of money.
  const isOtherThing =
    claimed.figure.unit &&
    !stated.figure.unit &&
    stated.counted &&
    !comparison.claim.terms.has(stated.counted.term);
  if (
    isOtherThing &&
    stated.statement.words.some(({ figure }) => figure && comparable(figure, claimed.figure))
  )
    return false;
  // Any larger number fits "over 100", so it has to be a number of the same thing.
  const isLoose = claimed.figure.bound.startsWith("at ") && !sameNumber(claimed.figure, stated.figure);
  return !isLoose || (stated.statement === comparison.quoted && isOfSameThing(stated, claimed, comparison));
}

function isOfSameThing(stated: Mention, claimed: Mention, comparison: Comparison): boolean {
  const [a, b] = [claimed.figure, stated.figure];
  const countsSame = claimed.counted !== undefined && claimed.counted.term === stated.counted?.term;
  if (claimed.isDateline && !stated.isDateline) return false;
  if (a.unit && b.unit && sameNumber(a, b)) return true;
  if (!comparable(a, b)) return countsSame && [a, b].every(({ kind }) => kind === "count" || kind === "year");
  if (a.unit?.system !== b.unit?.system) return false;
  if (countsSame) return true;
  if ([claimed, stated].every(({ counted }) => EXTENTS.has(counted?.folded ?? ""))) return false;
  if (a.kind !== "count" && a.kind !== "ordinal") return true;
  if (claimed.statement.language !== stated.statement.language)
    return isInDigits(claimed) || !isUpTo(a, COUNTABLE);
  // "9,000 staff" may be the source's "5,000 employees", but two small counts are seldom of one thing.
  if (claimed.counted && stated.counted) {
    return !isUpTo(a, COUNTABLE) && !isUpTo(b, COUNTABLE) && !comparison.mentions(claimed.counted);
  }
  const [own, theirs] = [claimed, stated].map(({ word, statement }) => neighbours([word], statement).before);
  if (own && own.term === theirs?.term) return true;
  return a.kind === "count" && restates(clauseAround(claimed.word, claimed.statement), comparison);
}

/** The source has the claim's figure at `own`, but the claim's other words are those around `rival`. */
function isMixedUp(claimed: Mention, own: Mention, rival: Mention): boolean {
  if (own.statement === rival.statement && own.word.clause === rival.word.clause) {
    const leads = [claimed, own, rival].map(
      ({ word, statement: { words } }) => words[words.indexOf(word) - 1]?.folded,
    );
    return ["to from to", "from to from"].includes(leads.join(" "));
  }
  return (
    own.topic.length > 0 &&
    likeness(rival, claimed) >= RESTATED &&
    likeness(rival, claimed) > likeness(own, claimed)
  );
}

function goesWithoutSaying(mention: Mention, { quoted, mentions }: Comparison): boolean {
  const { figure, counted } = mention;
  if (mention.isDateline) return true;
  if (quoted.language !== "en" && !/\d/.test(quoted.text)) return isUpTo(figure, SPELLABLE);
  if (isUpTo(figure, 1) && !isInDigits(mention)) return true;
  if (figure.kind !== "count" || !isUpTo(figure, COUNTABLE)) return false;
  const listed = quoted.text.split(/,? (?:and|or) |[,;、]/).length;
  return listed >= (figure.values[0] ?? 0) && (!counted || mentions(counted) || !isInDigits(mention));
}

function isUpTo({ values: [value = 0] }: Figure, limit: number): boolean {
  return Number.isInteger(value) && value >= 0 && value <= limit;
}

function isInDigits({ word }: Mention): boolean {
  return /\d/.test(word.text);
}

function shown({ word, figure }: Mention): string {
  const bound = figure.bound.startsWith("at ") ? `${figure.bound} ` : "";
  const sign = (figure.values[0] ?? 0) < 0 ? "-" : "";
  return bound + sign + (/\p{Sc}$/u.exec(word.gap)?.[0] ?? "") + word.text;
}

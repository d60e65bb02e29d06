import { agrees, comparable, type Figure, sameNumber } from "../figures/figure.js";
import { bestOf, shareIn } from "../sets.js";
import { clauseAround, neighbours, type Statement, termsIn, type Word } from "../statement.js";
import { type Comparison, type Difference, RESTATED, restates } from "./difference.js";

/** A figure in its place. */
interface Mention {
  word: Word;
  figure: Figure;
  statement: Statement;
  /** The other terms of its clause, which say what it is a figure of. */
  topic: string[];
  /** The term after it: "lanes" in "8 lanes". */
  counted: string | undefined;
}

/** A reader can count to this in a list, so a source need not give the number. */
const COUNTABLE = 10;
/** Up to this, a source may spell a number in words that are not known here. */
const SPELLABLE = 100;

export function figureDifferences(comparison: Comparison): Difference[] {
  const claimed = mentionsIn(comparison.claim);
  if (claimed.length === 0) return [];
  const stated = [comparison.quoted, ...comparison.context].flatMap(mentionsIn);
  return claimed.flatMap((mention): Difference[] => {
    const likeness = ({ topic }: Mention): number => shareIn(topic, mention.topic);
    const agreeing = stated.filter((other) => bearsOut(other, mention, comparison));
    const rivals = stated.filter(
      (other) =>
        other.statement === comparison.quoted &&
        !agreeing.includes(other) &&
        isRival(other, mention, comparison),
    );
    const isQuoted = agreeing.some(({ statement }) => statement === comparison.quoted);
    const bestFit = Math.max(-1, ...agreeing.map(likeness));
    const rival = bestOf(
      rivals.filter((other) => {
        if (
          likeness(other) >= RESTATED &&
          likeness(other) > bestFit &&
          !agreeing.some((own) => own.statement === other.statement && own.word.clause === other.word.clause)
        )
          return true;
        if (isQuoted)
          return agreeing.every((own) => isOtherEnd(own, mention)) && leadOf(other) === leadOf(mention);
        return likeness(other) >= bestFit && !claimed.some(({ figure }) => agrees(figure, other.figure));
      }),
      likeness,
    );
    if (rival)
      return [
        {
          verdict: "contradicted",
          about: "figure",
          note: `The source says ${shown(rival)}, not ${shown(mention)}.`,
        },
      ];
    if (agreeing.length > 0 || needsNoMention(mention, comparison)) return [];
    return [
      {
        verdict: "unsupported",
        about: "figure",
        note: `The source does not give the figure ${shown(mention)}.`,
      },
    ];
  });
}

function mentionsIn(statement: Statement): Mention[] {
  return statement.words.flatMap((word) => {
    if (!word.figure) return [];
    const { after } = neighbours([word], statement);
    const counted = after?.clause === word.clause ? after.term : undefined;
    return { word, figure: word.figure, statement, topic: termsIn(clauseAround(word, statement)), counted };
  });
}

function bearsOut(stated: Mention, claimed: Mention, comparison: Comparison): boolean {
  if (!agrees(claimed.figure, stated.figure)) return false;
  // Any larger number fits "over 100", so it has to be a number of the same thing.
  const isLoose = claimed.figure.bound.startsWith("at ") && !sameNumber(claimed.figure, stated.figure);
  return !isLoose || (stated.statement === comparison.quoted && isRival(stated, claimed, comparison));
}

/** Whether the source's figure is one of the same thing as the claim's. */
function isRival(stated: Mention, claimed: Mention, comparison: Comparison): boolean {
  const [a, b] = [claimed.figure, stated.figure];
  if (a.unit && b.unit && sameNumber(a, b)) return true;
  if (a.unit && b.unit && a.unit.system !== b.unit.system) return false;
  const countsSame = claimed.counted !== undefined && claimed.counted === stated.counted;
  if (!comparable(a, b)) return countsSame && [a, b].every(({ kind }) => kind === "count" || kind === "year");
  if (a.kind !== "count" && a.kind !== "ordinal") return true;
  if (countsSame) return true;
  if (claimed.statement.language !== stated.statement.language)
    return !isSmall(a, COUNTABLE) || /\d/.test(claimed.word.text);
  const clause = clauseAround(claimed.word, claimed.statement);
  if (claimed.counted && stated.counted)
    return !isSmall(a, COUNTABLE) && !isSmall(b, COUNTABLE) && !stated.statement.terms.has(claimed.counted);
  const lead = neighbours([claimed.word], claimed.statement).before?.term;
  return (
    (lead !== undefined && lead === neighbours([stated.word], stated.statement).before?.term) ||
    (a.kind === "count" && restates(clause, comparison))
  );
}

/** "From 5" where the claim has "to 5". */
function isOtherEnd(stated: Mention, claimed: Mention): boolean {
  return ["from to", "to from"].includes(`${leadOf(stated)} ${leadOf(claimed)}`);
}

function leadOf({ word, statement }: Mention): string | undefined {
  return statement.words[statement.words.indexOf(word) - 1]?.folded;
}

function needsNoMention({ figure, word, statement }: Mention, { quoted, mentions }: Comparison): boolean {
  if (
    quoted.language !== "en" &&
    figure.kind !== "month" &&
    isSmall(figure, SPELLABLE) &&
    !/\d/.test(quoted.text)
  )
    return true;
  if (isSmall(figure, 1) && !/\d/.test(word.text)) return true;
  if (figure.kind !== "count" || !isSmall(figure, COUNTABLE)) return false;
  const items = quoted.text.split(/,? (?:and|or) |[,;、]/).length;
  const { after } = neighbours([word], statement);
  return (
    items >= (figure.values[0] ?? 0) && (after === undefined || mentions(after) || !/\d/.test(word.text))
  );
}

function isSmall({ values: [value = 0] }: Figure, limit: number): boolean {
  return Number.isInteger(value) && value >= 0 && value <= limit;
}

function shown({ word, figure }: Mention): string {
  const currency = /\p{Sc}$/u.exec(word.gap)?.[0] ?? "";
  return `${figure.bound.startsWith("at ") ? `${figure.bound} ` : ""}${currency}${word.text}`;
}

import { wordSet } from "../../text/words.js";
import { contentOf, type Word } from "./words.js";

/** A word that points out of its question. */
export interface Reference {
  start: number;
  end: number;
  to: "person" | "thing" | "several";
  /** How the subject takes its place. "aside" leaves the words and adds the subject after them. */
  form: "plain" | "possessive" | "place" | "aside";
}

const PERSON = wordSet("he she him his her hers");
const THING = wordSet("it its");
const SEVERAL = wordSet("they them their theirs");
const DEMONSTRATIVE = wordSet("this that these those");
const AUXILIARY = wordSet("is are was were do does did has have had can could will would should may might");
const OPENS_CLAUSE = wordSet(
  "when while if because and but or after before since until that where once so although as which said says",
);
const KINDS = wordSet(
  "one ones company product tool library framework thing project book film movie city country place",
);
const TIMES = wordSet("year month week morning evening weekend century season summer winter days");
/** An "it" that stands for nothing, by the words on each side. */
const DUMMY_IT = new RegExp(
  [
    String.raw`‹it› (?:\w+ )?(?:take|takes|took|cost|costs|mean|means|feel|like)(?: like)?(?: \w+){0,3} (?:to|for|when|if) \w+ \w`,
    String.raw`‹it› (?:take|takes|took|mean|means|cost|costs) (?:to \w+ \w|to be|when|if)`,
    String.raw`‹it› (?:is |was )?(?:\w+ )?(?:possible|true|necessary|important|legal|illegal|safe|ok|okay|better|best|good|bad|hard|difficult|easy|normal|likely|worth|healthy|dangerous|cheaper|wrong|rude) (?:for (?:\w+ ){1,3})?(?:that|(?:to \w+|\w+ing) (?!it\b)\w)`,
    `‹it› (?:is |was )?(?:called when|said that|believed that|thought that|known that|that )`,
    String.raw`‹it› (?:going to |ever |often )?(?:rain|snow)|\b(?:time|day|date|year) is ‹it›|‹it› (?:so )?(?:hot|cold|dark|warm) (?:in|on|at) `,
  ].join("|"),
);

/** The first word of an English question that needs the conversation to be understood. */
export function referenceIn(words: readonly Word[]): Reference | undefined {
  for (const [index, word] of words.entries()) {
    const [before, after] = [words.slice(0, index), words.slice(index + 1)];
    const reference = word.isContent
      ? undefined
      : (pronoun(word, before, after) ?? pointer(word, before, after));
    if (reference) return reference;
  }
  return undefined;
}

function pronoun(word: Word, before: readonly Word[], after: readonly Word[]): Reference | undefined {
  const { plain, start } = word;
  const to = PERSON.has(plain)
    ? "person"
    : THING.has(plain)
      ? "thing"
      : SEVERAL.has(plain)
        ? "several"
        : undefined;
  if (!to) return undefined;
  if (plain === "it" && DUMMY_IT.test(`${spelled(before)} ‹it› ${spelled(after)}`)) return undefined;
  const owns =
    /^(?:his|its|their|hers|theirs)$/.test(plain) || (plain === "her" && after[0]?.isContent === true);
  if (hasAntecedent(word, before, to, owns)) return undefined;
  return { start, end: start + plain.length, to, form: owns ? "possessive" : "plain" };
}

function hasAntecedent(word: Word, before: readonly Word[], to: Reference["to"], owns: boolean): boolean {
  const clauseStart = [...before, word].findLastIndex(
    ({ plain, afterPause }) => afterPause || OPENS_CLAUSE.has(plain),
  );
  const earlierClauses = contentOf(before.slice(0, Math.max(0, clauseStart)));
  if (earlierClauses.some(({ isName }) => isName) || earlierClauses.length > 2) return true;
  if (earlierClauses.length > 0 && before[clauseStart]?.plain === "and") return true;
  // Within one clause only a possessive can point back: "Did Ann thank her?" is about someone else.
  const candidates = owns ? before : before.slice(0, Math.max(0, clauseStart));
  if (candidates.some(({ isName }) => isName)) return true;
  const [first, second] = candidates;
  const asksWhich =
    /^(?:which|what)$/.test(first?.plain ?? "") &&
    second?.isContent === true &&
    !candidates.some(({ plain }) => AUXILIARY.has(plain));
  if (asksWhich && contentOf(candidates).length > 1) return true;
  return (to !== "person" || candidates.length < before.length) && hasOwnSubject(candidates);
}

/** "How do plants get…", but not "What is the cost of…". */
function hasOwnSubject(words: readonly Word[]): boolean {
  const auxiliary = words.findIndex(({ plain }) => AUXILIARY.has(plain));
  if (auxiliary < 0) return false;
  const rest = words.slice(auxiliary + 1).filter(({ plain }) => !/^(?:the|an?|some|most)$/.test(plain));
  const isCopula = /^(?:is|are|was|were)$/.test(words[auxiliary]?.plain ?? "");
  return (
    rest[0]?.isContent === true && rest[0].plain !== "people" && (!isCopula || contentOf(rest).length > 1)
  );
}

function pointer(word: Word, before: readonly Word[], after: readonly Word[]): Reference | undefined {
  const { plain, start, end } = word;
  const [previous, next] = [before.at(-1), after[0]];
  const standsAlone = contentOf(before).length > 2 || before.some(({ isName }) => isName);
  if (plain === "there") {
    const isPlace =
      !next && !standsAlone && !AUXILIARY.has(previous?.plain ?? "") && previous?.plain !== "out";
    return isPlace ? { start, end, to: "thing", form: "place" } : undefined;
  }
  if (
    !DEMONSTRATIVE.has(plain) ||
    TIMES.has(next?.plain ?? "") ||
    /^(?:who|that|which)$/.test(next?.plain ?? "")
  )
    return undefined;
  // "Does that mean it is free?" goes on to say what it asks.
  if (/^means?$/.test(next?.plain ?? "") && after.length > 2) return undefined;
  const to = plain === "these" || plain === "those" ? "several" : "thing";
  if (!next) return contentOf(before).length > 3 ? undefined : { start, end, to, form: "plain" };
  // "The river that flows north", "Is it true that…"
  if (
    standsAlone ||
    (plain === "that" &&
      previous &&
      !word.afterPause &&
      (previous.isContent || /^(?:it|one|something|anything|know|mean)$/.test(previous.plain)))
  )
    return undefined;
  if (KINDS.has(next.plain)) return { start, end: next.end, to, form: "plain" };
  const isPronoun = !next.isContent || (AUXILIARY.has(previous?.plain ?? "") && !after[1]?.isContent);
  return { start, end: start + plain.length, to, form: isPronoun ? "plain" : "aside" };
}

function spelled(words: readonly Word[]): string {
  return words.map(({ plain }) => plain).join(" ");
}

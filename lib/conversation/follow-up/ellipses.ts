import { wordSet } from "../../text/words.js";
import { namesIn } from "./subjects.js";
import { contentOf, type Word, wordsIn } from "./words.js";

/** What a question that leaves words out can lean on. */
export interface Background {
  subject: string;
  /** The question before, in full, and its answer. */
  standalone: string;
  answer: string;
}

const CARRIES_ON =
  /^(?:(?:ok|okay|so|but),? )?(?:and )?(?:what about|how about|and) (?!(?:what|who|when|where|why|how|which|is|are|was|were|do|does|did|can)\b)/i;
/** "I meant Paris" and "I am in Ohio" ask the last question again, more exactly. */
const NARROWS = /^(?:(?:no|sorry),? )?i(?: meant?| live(?= in )|(?: am|['’]m)(?= (?:in|on) )) (?=[^?]+$)/i;
const YEAR = /\b(?:1\d|20)\d\d\b/;
/** Nouns that are always of something. */
const ASPECTS =
  wordSet(`advantage advantages age alternative alternatives architect author benefits budget capital cause
  causes ceo competitors cons cost costs deadline designer difference differences director disadvantages downsides drawbacks
  effects example examples features founder founders height history length licence license limitations limits location outcome
  owner population price prices pricing pros purpose reason reasons requirements result results risks size source sources
  symptoms treatment version weight width winner details`);
const QUALIFIERS = wordSet(
  "main total current latest biggest best exact typical side key major long tall big old far high wide large heavy fast next",
);
const ASKS_FOR_MORE = /\b(?:else|any others?|what other|(?:me|say|know) more|go on|elaborate)\b/i;

/** Completes "And the cost?", "What about Paris?" or "Why?". Undefined if the question lacks nothing. */
export function completeEllipsis(
  question: string,
  words: readonly Word[],
  background: Background,
): string | undefined {
  const { subject, standalone } = background;
  const carriesOn = CARRIES_ON.exec(question);
  if (carriesOn) return carryOn(withoutMark(question.slice(carriesOn[0].length)), question, background);

  const content = contentOf(words);
  if (content.some(({ isName }) => isName)) {
    const narrows = content.length <= 3 ? NARROWS.exec(question) : null;
    return narrows
      ? carryOn(withoutMark(question.slice(narrows[0].length)), question, background)
      : undefined;
  }
  if (ASKS_FOR_MORE.test(question) && content.length <= 2) return extended(question, `about ${subject}`);
  if (content.length === 0)
    return /^(?:why|how|when|where|who|which|since|really|what happened)\b/i.test(question)
      ? withAside(question, standalone)
      : undefined;
  if (/^which(?: one)? (?:is|was|has|one)\b/i.test(question) && content.length === 1)
    return withAside(question, standalone);
  const telling = content.filter(({ plain }) => !QUALIFIERS.has(plain));
  if (telling.every(({ plain }) => ASPECTS.has(plain))) {
    return ASPECTS.has(words.at(-1)?.plain ?? "")
      ? extended(question, `of ${subject}`)
      : withAside(question, subject);
  }
  return content.length <= 3 && recallsNoun(words, background) ? withAside(question, subject) : undefined;
}

export function withAside(question: string, aside: string): string {
  return extended(question, `(${withoutMark(aside)})`);
}

function carryOn(fragment: string, question: string, { subject, standalone }: Background): string {
  const year = YEAR.exec(fragment)?.[0];
  if (year && YEAR.test(standalone) && wordsIn(fragment, "en").length <= 2)
    return standalone.replace(YEAR, year);
  const preposition = /^(?:in|on|at|for|with|during|after|before) /i.exec(fragment)?.[0] ?? "";
  const rest = fragment.slice(preposition.length);
  const words = wordsIn(`and ${rest}`, "en");
  const isOtherSubject =
    contentOf(words).length > 0 &&
    contentOf(words).every(({ isName, text }, index) => isName || (index > 0 && /^\d/.test(text)));
  const replaced = preposition
    ? namesIn(standalone, "en").find((name) =>
        [preposition, "of "].some((lead) => standalone.includes(lead + name)),
      )
    : subject;
  if (isOtherSubject && replaced && standalone.includes(replaced))
    return standalone.replace(replaced, () => rest);
  if (preposition) return extended(standalone, fragment);
  return /^the /i.test(fragment) && !/ of /.test(fragment)
    ? extended(question, `of ${subject}`)
    : withAside(question, subject);
}

/** "How high is the arch?", just after the arch was spoken of. */
function recallsNoun(words: readonly Word[], { standalone, answer }: Background): boolean {
  const said = new Set(wordsIn(`${standalone} ${answer}`, "en").map(({ plain }) => plain));
  if (words.some(({ plain }) => plain === "of")) return false;
  return words.some(
    ({ plain, isContent }, index) => isContent && words[index - 1]?.plain === "the" && said.has(plain),
  );
}

function extended(question: string, more: string): string {
  const body = withoutMark(question);
  return `${body} ${more}${question.slice(body.length).trim()}`;
}

function withoutMark(question: string): string {
  return question.replace(/[\s?？.!。]{1,5}$/, "");
}

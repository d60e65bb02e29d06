import { glossesOf } from "../../retrieval/glossary.js";
import { askingPartOf } from "../../retrieval/query.js";
import { synonymsOf } from "../../text/question-words.js";
import { isStopWord } from "../../text/stop-words.js";
import { termsOf } from "../../text/terms.js";
import { fold, wordsOf } from "../../text/words.js";
import type { Quote } from "./quotes.js";

export type AnswerKind = "time" | "quantity" | "person" | "place" | "reason" | "definition" | "any";

/** Tried in this order, on folded text. */
const ASKED_BY: readonly [AnswerKind, RegExp][] = [
  [
    "quantity",
    /\bhow (?:many|much|long|tall|high|far|old|big|large|wide|deep|heavy|fast|often)\b|\bwhat (?:percent\w*|proportion|share|temperature)\b|\bwie (?:viel\w*|lange?|hoch|weit|alt|gross|oft)\b|\bcuant[oa]s?\b|\bcombien\b|\bquant[oaie]s?\b|多少|多[长久高远大]|いくら/,
  ],
  [
    "time",
    /^(?:\w+ )?when\b|\bwhen\W*$|, when\b|\b(?:what|which) (?:year|date|day|month|century|decade)\b|\bwann\b|\bwelchem jahr\b|^\W?(?:cuando|quand|quando)\b|\bque ano\b|\bquelle annee\b|什么时候|何时|哪一?年|いつ/,
  ],
  ["reason", /^\W?(?:why|warum|wieso|weshalb|por que|pourquoi|perche)\b|为什么|なぜ/],
  [
    "person",
    /^\W?(?:\w{1,4} )?(?:who|whom|whose|wer|wen|wem|quien|quienes|qui|quem|chi)\b|\bwhom?\W*$|[谁誰]/,
  ],
  [
    "place",
    /^\W?(?:\w{1,4} )?(?:where|wo|woher|wohin|donde|ou|onde|dove)\b|\b(?:what|which) (?:city|country|town)\b|哪里|何处|どこ/,
  ],
];

const MONTH =
  /^(?:january|february|march|april|june|july|august|september|october|november|december|(?:mon|tues|wednes|thurs|fri|satur|sun)days?|januar|februar|marz|juni|juli|oktober|dezember|enero|febrero|marzo|abril|mayo|junio|julio|agosto|septiembre|octubre|noviembre|diciembre)$/;
const TIME_WORD =
  /^(?:ago|century|centuries|bce?|spring|summer|autumn|winter|noon|midnight|jahrhundert\w*|siglo|siecle)$/;
const TIME_CLAUSE =
  /\b(?:when|whenever|today|tomorrow|yesterday|after|before|during|until|once|every|wenn|nach|wahrend|cuando|despues|durante|lorsque)\b/;
const EARLY_YEAR = /\b(?:in|from|by|around|at|im Jahre?|en) \d{1,3}\b/i;
const YEAR_OR_CLOCK = /\d ?[年月]|\d:\d\d|\d ?[ap]\.?m\b|\b\d{1,4}[-/.]\d\d?[-/.]\d{2,4}\b/i;
const NUMBER_WORD =
  /^(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|(?:hundred|thousand|million|billion|dozen)s?|half|third|quarter|once|twice|free|none|annually|yearly|monthly|weekly|daily|zwei|drei|vier|funf|sechs|sieben|acht|neun|zehn|dos|tres|cuatro|cinco|seis|siete|ocho|nueve|diez|deux|trois|quatre|cinq)$|[一二两三四五六七八九十百千万亿]/;
const PEOPLE = /\bby\b|\w(?:ists?|ians?|ors|ers|ees|ents|men)\b|\b(?:people|anyone|everyone|staff|team)\b/;
const PLACE_CLAUSE = /\b(?:in|at|on|near|under|across|from|into|outside|inside|between)\b/;
const CAUSE =
  /\b(?:because|due to|owing to|caus\w+|reasons?|result\w*|since|so|in order to|therefore|thanks to|led to|weil|wegen|aufgrund|porque|debido|parce|car)\b|因|由于|ため/;

const ASKS_WHAT_IT_IS =
  /^(?:(?:[Ww]hat|[Ww]ho)(?: is| are| was| were|['’]s)|[Dd]efine) (?:an? |the (?=\p{Lu}))?(?!the |its |their )(?:(?!of |in |for |on )[^\s'’]+(?: |$)){1,4}$/u;
const ASKS_WHAT_KIND = /^what (?:kind|type|sort) of \S+ (?:is|was) /i;

const ASKS_FOR_VALUE = /\bwhat(?:'s| is| was| were| are)\b|^(?:by )?how\b/;
const MEASURE =
  "amount|sum|total|average|ratio|rate|margin|percentage|price|cost|number|difference|growth|change";
const ASKS_FOR_MEASURE = new RegExp(
  String.raw`\b(?:calculate|compute)\b|\bwhat(?:'s| is| was| were) (?:the|its|their|\S+'s) (?:\S+ ){0,3}?(?:(?:average|total) |(?:${MEASURE})(?: (?:of|in|for|from)\b|\W*$))`,
);
/** What has to be worked out, unless a source has done so. */
const CALCULATION = /\b(?:sum|average|ratio|margin|difference|growth|combined|turnover)\b/g;

const NAME_WORDS = 3;

export function kindAskedFor(question: string): AnswerKind {
  const text = fold(askingPartOf(question)).trim();
  const byWord = ASKED_BY.find(([, pattern]) => pattern.test(text))?.[0];
  const namesFigure = glossesOf(text).some(({ names }) => names.length > 0) && /\d/.test(text);
  if (!byWord && (ASKS_FOR_MEASURE.test(text) || (namesFigure && ASKS_FOR_VALUE.test(text))))
    return "quantity";
  if (ASKS_WHAT_IT_IS.test(question.trim()) || ASKS_WHAT_KIND.test(question)) return "definition";
  return byWord ?? "any";
}

/** Whether a question wants something worked out that the quote does not speak of. */
export function lacksCalculation(question: string, { text, language }: Quote): boolean {
  const said = termsOf(text, language);
  const wanted = termsOf(fold(askingPartOf(question)).match(CALCULATION)?.join(" ") ?? "", language);
  return wanted.some((term) => ![term, ...synonymsOf(term, language)].some((word) => said.includes(word)));
}

/** Whether a quote gives something of the kind that the question did not: 1, 0, or a half where it may. */
export function offers(kind: AnswerKind, quote: Quote, asked: ReadonlySet<string>): number {
  if (kind === "any") return 1;
  // The dates and names in a table's headings are not what its row gives.
  const own = quote.isRow ? quote.source.passage.slice(quote.start, quote.end) : quote.text;
  const words = wordsOf(own).filter((word) => !asked.has(fold(word)));
  const text = fold(words.join(" "));
  switch (kind) {
    case "time":
      return grade(
        words.some(isTime) || YEAR_OR_CLOCK.test(quote.text),
        TIME_CLAUSE.test(fold(quote.text)) || EARLY_YEAR.test(quote.text),
      );
    case "quantity":
      return grade(words.some(isQuantity), /\d/.test(text));
    case "person":
      return grade(hasName(words, quote), PEOPLE.test(text));
    case "place":
      return grade(hasName(words, quote), PLACE_CLAUSE.test(text));
    case "reason":
      return grade(CAUSE.test(text), /\b(?:to|as|for|when|after)\b/.test(text));
    case "definition":
      return grade(defines(quote.text, asked), introduces(quote.text, asked));
  }
}

function grade(surely: boolean, perhaps: boolean): number {
  if (surely) return 1;
  return perhaps ? 0.5 : 0;
}

/** "Alder is a queue." */
function defines(text: string, asked: ReadonlySet<string>): boolean {
  const copula = / (?:(?:is|are|was|were) (?:an?|the|one)|refers? to|means) /.exec(text);
  return opensWith(text.slice(0, copula?.index ?? 0), asked);
}

/** "Alder runs small jobs", "a queue called Alder" or "Alder, a queue". */
function introduces(text: string, asked: ReadonlySet<string>): boolean {
  const named = text.matchAll(/(?:called|known as|termed) (.{1,40})|([^\s,]{1,40})(?:, an? |, the | \(|\))/g);
  return (
    opensWith(text, asked) || [...named].some(([, after, before]) => opensWith(after ?? before ?? "", asked))
  );
}

function opensWith(text: string, asked: ReadonlySet<string>): boolean {
  const opening = wordsOf(fold(text)).filter((word) => !isStopWord(word, "en"));
  return opening.slice(0, NAME_WORDS).some((word) => asked.has(word));
}

function isTime(word: string): boolean {
  return (
    /^(?:1\d|20)\d\ds?$/.test(word) || word === "May" || MONTH.test(fold(word)) || TIME_WORD.test(fold(word))
  );
}

function isQuantity(word: string): boolean {
  return !isTime(word) && (/^\d/.test(word) || NUMBER_WORD.test(fold(word)));
}

/** A capital that opens the sentence proves nothing, and a script without capitals hides its names. */
function hasName(words: readonly string[], { text, language }: Quote): boolean {
  if (/^[^\p{Lu}\p{Ll}]*\p{Lo}/u.test(text)) return true;
  return words.some(
    (word) =>
      /^\p{Lu}/u.test(word) && !text.startsWith(word) && !isTime(word) && !isStopWord(fold(word), language),
  );
}

import { UNSPACED_STOP_WORDS } from "../../text/stop-words.js";
import { bestOf, isUnspaced, wordSet } from "../../text/words.js";
import { type Word, wordsIn } from "./words.js";

/** Small words that may stand inside a name, as in "Eleanor of Aquitaine". */
const LINKS = wordSet("of de del da van von der la");
const AFTER_A_VERB = wordSet("from to with the a an");
const DO = wordSet("do does did can could will would should");

/** What a question is about, in its own words, the likeliest first: its names, or else its longest phrase. */
export function subjectsOf(question: string, language: string): string[] {
  const words = wordsIn(question, language);
  if (words.some(({ text }) => isUnspaced(text))) return longestUnspaced(question);
  const names = namesAmong(words, question);
  if (names.length > 0) return names;
  const phrase = bestOf(
    phrasesAmong(words, language),
    (run) => run.length + (run.some(({ isName }) => isName) ? 2 : 0) + (run[0]?.start ?? 0) / 1e4,
  );
  return phrase ? [written(phrase, words, question)] : [];
}

export function namesIn(text: string, language: string): string[] {
  return namesAmong(wordsIn(text, language), text);
}

function namesAmong(words: readonly Word[], text: string): string[] {
  const isCapitalized = (word: Word | undefined): boolean =>
    word?.isContent === true && /\p{Lu}/u.test(word.text);
  const runs = runsOf(words, (word, index) => {
    const [previous, next] = [words[index - 1], words[index + 1]];
    if (LINKS.has(word.plain))
      return previous?.isName === true && isCapitalized(previous) && isCapitalized(next);
    if (/^\d/.test(word.text)) return previous?.isName === true && isCapitalized(previous);
    return isCapitalized(word) && (word.isName || (isCapitalized(next) && index === 0));
  });
  // A name after "in" tells where; the subject is more likely another.
  const isPlace = ([first]: Word[]): number =>
    Number(/\b(?:in|at|on|from) (?:the )?$/i.test(text.slice(0, first?.start).slice(-10)));
  return runs.toSorted((a, b) => isPlace(a) - isPlace(b)).map((run) => written(run, words, text));
}

function phrasesAmong(words: readonly Word[], language: string): Word[][] {
  return runsOf(words, ({ isContent }) => isContent).map((run) => {
    if (language !== "en") return run;
    if (run.length === 1) return isInfinitive(run[0] as Word, words) ? [] : run;
    const lead = words
      .slice(0, words.indexOf(run[0] as Word))
      .findLast(({ plain }) => !/^(?:the|an?)$/.test(plain));
    // "Who invented radar?", "How do vaccines spread?", "When was radar invented?"
    if (lead?.plain === "who") return run.slice(1);
    const last = run.at(-1);
    const next = words[words.indexOf(last as Word) + 1];
    const endsInVerb =
      /(?:ed|born|built)$/.test(last?.plain ?? "") ||
      (DO.has(lead?.plain ?? "") && (!next || AFTER_A_VERB.has(next.plain)));
    return endsInVerb ? run.slice(0, -1) : run;
  });
}

/** As in "Do cyclists have to pay?" */
function isInfinitive(word: Word, words: readonly Word[]): boolean {
  const before = words
    .slice(0, words.indexOf(word))
    .slice(-2)
    .map(({ plain }) => plain);
  return /^(?:ha(?:ve|s|d)|needs?|wants?|how|able) to$/.test(before.join(" "));
}

function runsOf(words: readonly Word[], belongs: (word: Word, index: number) => boolean): Word[][] {
  const runs: Word[][] = [];
  for (const [index, word] of words.entries()) {
    if (!belongs(word, index)) continue;
    const previous = runs.at(-1)?.at(-1);
    const goesOn =
      previous &&
      previous === words[index - 1] &&
      !/['’]s$/.test(previous.text) &&
      (!word.afterPause || previous.text.length === 1);
    if (goesOn) runs.at(-1)?.push(word);
    else runs.push([word]);
  }
  return runs;
}

/** A run as it was typed, with its article. */
function written(run: readonly Word[], words: readonly Word[], text: string): string {
  const before = words[words.indexOf(run[0] as Word) - 1];
  const name = text.slice(run[0]?.start, run.at(-1)?.end).replace(/['’]s$/, "");
  return before?.plain === "the" ? `the ${name}` : name;
}

function longestUnspaced(question: string): string[] {
  const parts = question.split(UNSPACED_STOP_WORDS).flatMap((part) => part.split(/[\p{P}有在于]/u));
  const longest = bestOf(parts, (part) => part.length)?.trim();
  return longest ? [longest] : [];
}

import { isDictionaryWord } from "../text/dictionary.js";
import { fold, shareIn, wordSet } from "../text/words.js";
import type { Evidence } from "./evidence.js";
import { type Check, contradictedBy, type Doubt, type Judgement } from "./findings.js";
import { readStatement, type Statement, termsIn, type Word } from "./statement.js";

const NEGATORS =
  wordSet(`not no never neither nor none nobody nothing cannot without unlike nicht nie kein keine keinen
  ohne nunca ningun ninguna sin pas jamais aucun aucune sans non niet geen nao не нет khong`);
/** These deny the whole of what is reported. */
const DENIALS = wordSet("false untrue myth misconception hoax debunked refuted denied denies deny");
const HEDGES = wordSet(
  "may might could allegedly reportedly supposedly possibly perhaps rumored rumoured proposed",
);
/** How many words after a negator it is taken to bear on. */
const REACH = 2;
/** So many words of one clause, none of them in the evidence, are a point of their own. */
const OWN_POINT = 2;
const { terms: ANALYSIS } = readStatement(
  `increase rise grow growth decrease decline fall drop change improve improvement higher lower represent show indicate
  compare period amount figure total average margin ratio rate percent percentage point result calculate express unit
  slight significant overall previous prior end sum difference flat report`,
  "en",
);

/** Sets a claim against the one sentence that is most like it. */
export function doubtAbout(claim: Statement, quoted: Statement, evidence: Evidence): Doubt | undefined {
  if (claim.language !== quoted.language) return undefined;
  const notes: [Doubt["about"], string | undefined][] = [
    ["denial", denial(claim, quoted)],
    ["order", swappedNames(claim, quoted)],
    ["name", unknownName(claim, evidence)],
    ["word", replacedWord(claim, quoted)],
    ["hedge", droppedHedge(claim, quoted)],
  ];
  return notes.flatMap(([about, note]) => (note ? { about, note } : []))[0];
}

export function flatDenial({ claim, quoted, evidence }: Check): Judgement | undefined {
  const denying = quoted.find((excerpt) => isFlatDenial(claim, evidence.read(excerpt)));
  return denying && contradictedBy([denying], { note: "The source says the opposite." });
}

/** The same words in the same order, but for a "not". That much code can know. */
function isFlatDenial(claim: Statement, quoted: Statement): boolean {
  const [own, other] = [claim, quoted].map(({ words, mentions }) =>
    [...termsIn(words.filter((word) => !isNegator(word))), ...mentions.map(({ text }) => text)].join(" "),
  );
  const negators = [claim, quoted].flatMap(({ words }) => words.filter(isNegator));
  return (
    own === other &&
    claim.terms.size > 1 &&
    negators.length === 1 &&
    !/\b(?:until|only|just)\b/.test(claim.text + quoted.text)
  );
}

export function denial(claim: Statement, quoted: Statement): string | undefined {
  if (denies(quoted, claim)) return "The source seems to deny this.";
  return denies(claim, quoted) ? "The source seems to affirm what this denies." : undefined;
}

/** "Painted pink" for "painted grey": the claim is the source's sentence but for one word in the same place. */
export function replacedWord(claim: Statement, quoted: Statement): string | undefined {
  const [own, theirs] = [claim, quoted].map(({ words }) => words.filter(({ term }) => term)) as [
    Word[],
    Word[],
  ];
  const [word, ...more] = own.filter(({ term }) => !quoted.terms.has(term));
  // A sentence may open with any label or linking word.
  if (!word || more.length > 0 || own.length < 2 || (word === own[0] && !isName(word) && own.length > 4))
    return undefined;
  const at = own.indexOf(word);
  const other = theirs.find(
    ({ term }, index) =>
      !claim.terms.has(term) &&
      [-1, 1].every((side) => !own[at + side] || own[at + side]?.term === theirs[index + side]?.term),
  );
  return other && `The source says "${other.text}", not "${word.text}".`;
}

export function isName({ text }: Word): boolean {
  return /^\p{Lu}/u.test(text) && !isDictionaryWord(text) && !isDictionaryWord(text.replace(/s$/, ""));
}

function isNegator({ text }: Word): boolean {
  return NEGATORS.has(fold(text)) || /n['’]t$/i.test(text);
}

/** Whether `own` negates a word that `other` has, and `other` negates nothing in that word's clause. */
function denies(own: Statement, other: Statement): boolean {
  const isNegative = (word: Word): boolean => isNegator(word) || DENIALS.has(fold(word.text));
  return own.words.some((negator, index) => {
    const after = own.words.slice(index + 1);
    if (!isNegative(negator) || /^(?:only|just)$/.test(after[0]?.text ?? "")) return false;
    const clause = DENIALS.has(fold(negator.text))
      ? own.words
      : after.filter(({ clause }) => clause === negator.clause);
    const isReport = DENIALS.has(fold(negator.text)) || after.slice(0, 3).some(({ text }) => text === "that");
    const denied = termsIn(clause).slice(0, isReport ? undefined : REACH);
    const shared = other.words.filter(({ term }) => denied.includes(term));
    const isNegatedToo = other.words.some(
      (word) => isNegative(word) && shared.some(({ clause }) => clause === word.clause),
    );
    // The last case is that of "not A, B or C".
    return (
      !isNegatedToo &&
      (isReport
        ? shareIn([...other.terms], denied) > 0.5
        : shareIn(denied, other.terms) === 1 ||
          (shared.length > 0 &&
            shareIn([...other.terms], own.terms) === 1 &&
            after.some(({ text }) => text === "or")))
    );
  });
}

/** "Acme bought Initech" against "Initech bought Acme". */
export function swappedNames(claim: Statement, quoted: Statement): string | undefined {
  const overlap = (a: Word[], b: Word[]): boolean => a.some(({ term }) => termsIn(b).includes(term));
  const stated = linksIn(quoted);
  const swapped = linksIn(claim).find(({ from, by, to }) =>
    stated.some(
      (link) =>
        link.by === by && overlap(from, link.to) && overlap(to, link.from) && !overlap(from, link.from),
    ),
  );
  const [from, to] = [swapped?.from, swapped?.to].map((name) => name?.map(({ text }) => text).join(" "));
  return swapped && `The source has ${from} and ${to} the other way round.`;
}

/** Each two names that follow one another, with the words between them. */
function linksIn({ words }: Statement): { from: Word[]; by: string; to: Word[] }[] {
  const isCapital = ({ term, text }: Word): boolean => term !== "" && /^\p{Lu}/u.test(text);
  const runs: Word[][] = [];
  for (const word of words) {
    const run = runs.at(-1);
    if (run?.[0] && isCapital(run[0]) === isCapital(word)) run.push(word);
    else runs.push([word]);
  }
  return runs.flatMap((from, index) => {
    const [between = [], to] = runs.slice(index + 1, index + 3);
    const by = between.flatMap(({ term, text }) => (text === "by" ? text : term || [])).join(" ");
    return to && by && from.every(isCapital) ? { from, by, to } : [];
  });
}

/** A capital that opens a sentence or follows a label makes no name, and a passage seldom names its own subject. */
export function unknownName({ words, text, language }: Statement, evidence: Evidence): string | undefined {
  const name = words.find(
    (word) =>
      word.term &&
      isName(word) &&
      !evidence.has(word.term) &&
      /^.\p{Ll}+$/u.test(word.text) &&
      /\p{Ll},? $/u.test(text.slice(0, word.start)),
  );
  return name && language === "en" ? `The source does not name ${name.text}.` : undefined;
}

function droppedHedge(claim: Statement, quoted: Statement): string | undefined {
  if (claim.words.some(({ text }) => HEDGES.has(text) || text === "can")) return undefined;
  const hedge = quoted.words.find(
    ({ text, clause }) =>
      HEDGES.has(text) &&
      shareIn([...claim.terms], termsIn(quoted.words.filter((word) => word.clause === clause))) > 0.5,
  );
  return hedge && `The source is less certain: it says "${hedge.text}".`;
}

/** A clause with no figure, and with none of the evidence's words. */
export function addedPoint(claim: Statement, evidence: Evidence): string | undefined {
  const unknown = [...claim.terms].filter((term) => !evidence.has(term));
  for (const number of new Set(claim.words.map(({ clause }) => clause))) {
    const words = claim.words.filter(({ clause }) => clause === number);
    const [start = 0, end = 0] = [words[0]?.start, words.at(-1)?.end];
    const terms = termsIn(words.filter(({ text }) => /\p{Ll}|[^ -~]/u.test(text))).filter(
      (term) => !ANALYSIS.has(term),
    );
    const hasFigure = claim.mentions.some(({ figure }) => figure.start >= start && figure.start <= end + 4);
    const isPoint =
      terms.length >= OWN_POINT || (terms.length === 1 && unknown.length === 1 && words[0]?.text === "and");
    if (!hasFigure && isPoint && shareIn(terms, unknown) > 2 / 3)
      return `The source does not say "${claim.text.slice(start, end)}".`;
  }
  return undefined;
}

import { CITATION } from "../../text/citations.js";
import { isDictionaryWord } from "../../text/dictionary.js";
import { completeEllipsis, withAside } from "./ellipses.js";
import { resolveSimply } from "./other-languages.js";
import { type Reference, referenceIn } from "./pronouns.js";
import { namesIn, subjectsOf } from "./subjects.js";
import { contentOf, wordsIn } from "./words.js";

export interface EarlierTurn {
  question: string;
  /** The question as it was resolved. */
  standalone: string;
  answer: string;
}

/** What the conversation is about. */
interface Focus {
  subject: string;
  /** Whom "he" or "she" means, where that is known. */
  person?: string;
}

/** A question this long says what it is about. */
const LONGEST_FOLLOW_UP = 300;
const CONTEXT_TURNS = 3;
const MOST_NEW_WORDS = 6;

/** Makes a follow-up stand alone, by rules. A question that already does is returned as it is. `earlier` is oldest first. */
export function resolveFollowUp(question: string, earlier: readonly EarlierTurn[], language: string): string {
  const last = earlier.at(-1);
  const foci = fociOf(earlier, language);
  const focus = foci.at(-1);
  if (!last || !focus || question.length > LONGEST_FOLLOW_UP) return question;
  const { subject } = focus;
  if (language !== "en")
    return question.includes(subject) ? question : resolveSimply(question, subject, language);

  const words = wordsIn(question, language);
  const reference = referenceIn(words);
  if (!reference) {
    // A question may go back to a subject that the conversation has left.
    const hasSubject = foci.some((earlierFocus) => earlierFocus && mentions(question, earlierFocus.subject));
    return hasSubject ? question : (completeEllipsis(question, words, { ...last, subject }) ?? question);
  }
  const referent = referentOf(reference, focus, last);
  return mentions(question, referent) ? question : substitute(question, reference, referent);
}

/**
 * The last questions, latest first, for a search to lean towards: "How do I file an order?" is a whole
 * sentence, and still means the orders just spoken of. None for one with a new name or many new words.
 */
export function contextOf(question: string, earlier: readonly EarlierTurn[], language: string): string[] {
  // Elsewhere a capital does not tell a name, or the default models do not know the language.
  if (language !== "en") return [];
  const recent = earlier.slice(-CONTEXT_TURNS).reverse();
  const said = new Set(
    recent.flatMap(({ standalone }) => wordsIn(standalone, language)).map(({ plain }) => plain),
  );
  const fresh = contentOf(wordsIn(question, language)).filter(({ plain }) => !said.has(plain));
  if (fresh.length > MOST_NEW_WORDS || fresh.some(({ text, isName }) => isName && /\p{Lu}/u.test(text)))
    return [];
  return recent.map(({ standalone }) => standalone.slice(0, LONGEST_FOLLOW_UP));
}

/** For a search engine: the question, and after it the conversation's subject if it does not name that. */
export function withSubject(question: string, earlier: readonly EarlierTurn[], language: string): string {
  const subject = fociOf(earlier, language).at(-1)?.subject;
  return subject && !mentions(question, subject) ? `${question} ${subject}` : question;
}

function fociOf(earlier: readonly EarlierTurn[], language: string): (Focus | undefined)[] {
  const foci: (Focus | undefined)[] = [];
  for (const turn of earlier) foci.push(focusAfter(turn, foci.at(-1), language));
  return foci;
}

function focusAfter(turn: EarlierTurn, focus: Focus | undefined, language: string): Focus | undefined {
  const reference = language === "en" ? referenceIn(wordsIn(turn.question, language)) : undefined;
  const [subject] = subjectsOf(turn.standalone, language);
  const stays =
    focus && (!subject || reference || mentions(turn.standalone, focus.subject) || isDetail(subject, turn));
  const next = stays ? focus : movedTo(subject, focus);
  if (!next) return undefined;
  if (reference?.to === "person") return { ...next, person: next.person ?? next.subject };
  const asksWho = /^(?:and )?who\b/i.test(turn.question) && !/^who (?:is|was) (?!the )/i.test(turn.question);
  const answered = asksWho && next.person !== next.subject ? personIn(turn) : undefined;
  return answered ? { ...next, person: answered } : next;
}

/** "Did the band tour?" and "Were there any others?" stay within the subject. */
function isDetail(subject: string, { standalone }: EarlierTurn): boolean {
  if (/\p{Lu}/u.test(subject)) return false;
  return /^the \S+$/.test(subject)
    ? isDictionaryWord(subject.slice(4)) && /\b(?:was|were|did)\b/i.test(standalone)
    : /\b(?:any\w*|else|other)\b/i.test(standalone);
}

/** "He" still means the same man after a question about something that cannot be one. */
function movedTo(subject: string | undefined, focus: Focus | undefined): Focus | undefined {
  if (!subject) return undefined;
  if (mayBePerson(subject)) return { subject };
  return {
    subject,
    person: focus?.person ?? (focus && mayBePerson(focus.subject) ? focus.subject : undefined),
  };
}

function mayBePerson(subject: string): boolean {
  return (
    !subject.startsWith("the ") && (/^\p{Lu}/u.test(subject) || !subject.split(" ").every(isDictionaryWord))
  );
}

/** The name that answers a "who": the first new one of several words that has no article. */
function personIn({ standalone, answer }: EarlierTurn): string | undefined {
  const names = namesIn(answer.slice(0, 1_000).replace(CITATION, ","), "en").filter(
    (name) => !name.startsWith("the ") && !mentions(standalone, name),
  );
  return names.find((name) => name.includes(" ")) ?? names[0];
}

function referentOf({ to }: Reference, { subject, person }: Focus, last: EarlierTurn): string {
  if (to === "person") return person ?? (subject.startsWith("the ") ? personIn(last) : undefined) ?? subject;
  const compared = /\b(?:compare[sd]?|differ\w*|versus|vs|than|and|or)\b/i.test(last.standalone)
    ? namesIn(last.standalone, "en")
    : [];
  if (to !== "several") return subject;
  if (compared.length === 2) return compared.join(" and ");
  // A name may be a band's or a firm's. Any other singular gives way to a plural just asked about.
  const [latest = ""] = /\p{Lu}|s$/u.test(subject) ? [] : subjectsOf(last.question, "en");
  return /[^s]s$/.test(latest) ? latest : subject;
}

function substitute(question: string, { start, end, form }: Reference, referent: string): string {
  if (form === "aside") return withAside(question, referent);
  const words = { plain: referent, possessive: `${referent}'s`, place: `in ${referent}` }[form];
  return question.slice(0, start) + words + question.slice(end);
}

/** Whether a text names a subject, in full or by its last name. */
function mentions(text: string, subject: string): boolean {
  if (/\p{sc=Han}/u.test(subject)) return text.includes(subject);
  const said = wordsIn(text, "en");
  const own = contentOf(wordsIn(subject, "en"));
  const isSaid = (plain: string): boolean => said.some((word) => word.plain === plain);
  const bySurname = said.some(
    ({ plain, isName }, index) => isName && plain === own.at(-1)?.plain && !said[index - 1]?.isName,
  );
  return bySurname || own.every(({ plain }) => isSaid(plain));
}

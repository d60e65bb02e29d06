// The search that is made while the model plans, so that a listener does not wait for one and then the other.
import { referenceIn } from "../../lib/conversation/follow-up/pronouns.js";
import { withSubject } from "../../lib/conversation/follow-up/resolve.js";
import { wordsIn } from "../../lib/conversation/follow-up/words.js";
import { LONGEST_QUERY, type Plan } from "../../lib/conversation/plan.js";
import { detectLanguage } from "../../lib/text/language.js";
import { keywords, namesAmong, termsOf } from "../../lib/text/terms.js";
import { type PlanRequest, planByRules } from "./plan.js";

/** It ends in its only question mark, and is not about the answer or whoever gave it. */
const PLAIN_QUESTION = /^(?!.*\b(?:you|your|answer)\b)[^?？]*[?？]$/is;

/** The question with the conversation's subject. Null where only the planner can tell what to search for, or whether to. */
export function firstSearchOf(request: PlanRequest): { query: string; language: string } | null {
  const { question, memory } = request;
  const { kind, standalone, context, language } = planByRules(request);
  const isDoubtful =
    memory.exchanges.length > 0
      ? !PLAIN_QUESTION.test(question)
      : referenceIn(wordsIn(question, language)) || !isLanguageClear(question);
  if (kind || isDoubtful) return null;
  const query = context ? withSubject(standalone, memory.exchanges, language) : standalone;
  return { query: query.slice(0, LONGEST_QUERY), language };
}

/** A few keywords are taken for whichever language is expected, and would go to the wrong Wikipedia. */
function isLanguageClear(question: string): boolean {
  return new Set(["en", "de", "fr"].map((expected) => detectLanguage(question, expected))).size === 1;
}

/** Any further search is the researcher's to ask for, unless the first was about the wrong thing. */
export function afterFirstSearch(plan: Plan, question: string, searched: string): Plan {
  const again = wasAbout(plan, question, searched) ? [] : plan.queries.slice(0, 1);
  return { ...plan, queries: [searched, ...again], wordings: plan.queries };
}

/** Whether a search had most of the names that the planner added to the question, or else most of the words. */
function wasAbout({ standalone, language }: Plan, question: string, searched: string): boolean {
  const [asked, sent] = [new Set(termsOf(question, language)), new Set(termsOf(searched, language))];
  const isIn = (terms: Set<string>, word: string): boolean =>
    termsOf(word, language).every((term) => terms.has(term));
  const addedIn = (text: string): string[] => keywords(text, language).filter((word) => !isIn(asked, word));
  const words = addedIn(standalone);
  if (words.length === 0) return addedIn(searched).length === 0;
  const names = namesAmong(words);
  const telling = names.length > 0 ? names : words;
  return telling.filter((word) => isIn(sent, word)).length > telling.length / 2;
}

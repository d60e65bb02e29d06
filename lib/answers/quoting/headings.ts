import { isCheckable } from "../../checking/checkable.js";
import { LIMITS } from "../../contract/limits.js";
import type { Outline } from "../../contract/requests.js";
import type { Source } from "../../contract/research.js";
import { labelOf } from "../../retrieval/index-terms.js";
import { intentOf } from "../../retrieval/intent.js";
import { isBoilerplate, mainSectionsOf, type PlacedPassage } from "../../retrieval/sections.js";
import { termsOf } from "../../text/terms.js";

const MOST_CHOSEN = 8;
const BEARING_FACTOR = 4;
const LONGEST_HEADING = 70;
const LONGEST_TITLE = 100;
const NUMBERING = /^\p{L}+ \d+\p{L}?\. |:$/gu;
/** "June 2023 quarter" says when, under a heading that says what. */
const PERIOD =
  /^(?:\W|\d|\b(?:years?|quarters?|months|ended|as|compared|to|the|for|fiscal|three|six|nine|twelve|january|february|march|april|may|june|july|august|september|october|november|december)\b)+$/i;

/** A heading without its number. Empty if it asserts something: that would be a claim with no quote. */
export function titleOf(heading: string): string {
  const title = heading.replace(NUMBERING, "");
  return title.length <= LONGEST_HEADING && !isCheckable(title, "heading") ? title : "";
}

/** A report's outline with no model: the question, if it asks for a fact, and then sections of the documents. */
export function outlineByHeadings(
  { question, language }: { question: string; language: string },
  documents: readonly (readonly PlacedPassage[])[],
  found: readonly Source[],
): { outline: Outline; isPartial: boolean } {
  const main = [...new Set(documents.flatMap(mainSectionsOf).flatMap(({ title }) => title || []))];
  const isPartial = main.length >= LIMITS.reportSections;
  // The name of a document's subject bears on all its sections alike.
  const names = termsOf(found.map(({ title }) => labelOf({ title })).join(" "), language);
  const asked = termsOf(question, language).filter((term) => !names.includes(term));
  const chosen = isPartial ? mostTelling(asked, language, documents.flat(), found) : main;
  const sections = (chosen.length > 1 ? chosen : []).map((heading) => ({
    title: shortened(titleOf(heading) || heading),
    question: `Summarize the section on ${heading.replace(/[?？:]$/, "")}`.slice(
      0,
      LIMITS.questionCharacters,
    ),
  }));
  const asksForFact = /[?？]/.test(question) && intentOf(question, language).kind === "fact";
  const own = asksForFact || sections.length === 0 ? [{ title: shortened(question), question }] : [];
  return { outline: [...own, ...sections], isPartial: isPartial && sections.length > 0 };
}

/**
 * The longest sections, where one counts for more if it bears on the question: by its heading, or by a passage
 * that the search found. In a long PDF it is seldom clear which heading is above which, so the nearest counts.
 */
function mostTelling(
  asked: readonly string[],
  language: string,
  passages: readonly PlacedPassage[],
  found: readonly Source[],
): string[] {
  const nearest = (headings: readonly string[]): string | undefined =>
    headings.findLast(
      (heading) => titleOf(heading) && !(PERIOD.test(heading) && /\d/.test(heading) && headings.length > 1),
    );
  const lengths = new Map<string, number>();
  for (const passage of passages.filter((one) => one.prose > 0 && !isBoilerplate(one))) {
    const heading = nearest(passage.headings);
    if (heading) lengths.set(heading, (lengths.get(heading) ?? 0) + passage.prose);
  }
  const hit = new Set(found.map(({ heading }) => nearest(heading?.split(" › ") ?? [])));
  const bearing = (heading: string): number =>
    Number(hit.has(heading)) + Number(termsOf(heading, language).some((term) => asked.includes(term)));
  const best = [...lengths]
    .map(([heading, length]) => ({ heading, weight: length * BEARING_FACTOR ** bearing(heading) }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_CHOSEN);
  return [...lengths.keys()].filter((heading) => best.some((one) => one.heading === heading));
}

function shortened(text: string): string {
  return text.length > LONGEST_TITLE ? `${text.slice(0, LONGEST_TITLE).replace(/\s\S*$/, "")}…` : text;
}

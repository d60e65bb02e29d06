// What the questions, pages and model replies of a chaos run say. Each names its turn's subject.
import type { WebPage } from "../../lib/providers/search/search.js";
import { competent, type Script } from "../../test/stand-ins/colleague.js";

/** Every fourth answer lacks something, and is revised. */
const REVISED_EVERY = 4;

const nameOf = (subject: number) => `Beacon${subject}`;
const gapOf = (subject: number) => `licence of ${nameOf(subject)}`;

export const questionOn = (subject: number) => `Who designed ${nameOf(subject)}?`;

/** A prompt may recall earlier turns too, whose subjects have lower numbers. 0 if it names none. */
export function subjectOf(text: string): number {
  return Math.max(0, ...[...text.matchAll(/beacon(\d+)/gi)].map(([, number]) => Number(number)));
}

/** Only a revision's searches and prompts speak of what the first answer lacked. */
export function roundOf(text: string): 1 | 2 {
  return text.includes(gapOf(subjectOf(text))) ? 2 : 1;
}

export function pagesFor(query: string): WebPage[] {
  const subject = subjectOf(query);
  const name = nameOf(subject);
  const [path, text] = /licence/.test(query)
    ? ["terms", `The ${gapOf(subject)} allows any use.`]
    : ["about", `${name} was designed by Ines Okafor. ${name} stores sensor readings.`];
  return [{ title: name, url: `https://beacon${subject}.example/${path}`, text }];
}

export const script: Script = {
  coverage(_input, { input }) {
    const subject = subjectOf(input);
    const round = roundOf(input);
    const lacking = subject % REVISED_EVERY === 0 && round === 1;
    return {
      ...competent.coverage(),
      ...(lacking && { answered: "partly", missing: [`What is the ${gapOf(subject)}?`] }),
      spoken: `I have read draft ${round} on ${nameOf(subject)}.`,
    };
  },
  summary: () => ({ summary: "Several databases for sensor readings were discussed." }),
};

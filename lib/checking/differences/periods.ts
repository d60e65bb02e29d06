import type { Statement } from "../reading/statement.js";
import { type Comparison, contradiction, type Difference } from "./difference.js";

const PERIOD =
  /(?:\b(?:per|an?|each|every) |\/ ?)(second|minute|hour|day|week|month|year)\b(?! (?:ago|later|earlier|after|before))|\b(hour|dai|week|month|year|annual)ly\b/g;
const IRREGULAR: Readonly<Record<string, string>> = { dai: "day", annual: "year" };

/** "$20 a year" against "$20 per month". */
export function periodDifferences({ claim, quoted }: Comparison): Difference[] {
  const [claimed, stated] = [periodsIn(claim), periodsIn(quoted)];
  const sharesFigure = claim.words.some(({ figure, term }) => figure && quoted.terms.has(term));
  const isOther =
    claimed.length > 0 && stated.length > 0 && !claimed.some((period) => stated.includes(period));
  return sharesFigure && isOther
    ? [contradiction("figure", `The source says per ${stated[0]}, not per ${claimed[0]}.`)]
    : [];
}

function periodsIn({ text }: Statement): string[] {
  return Array.from(
    text.toLowerCase().matchAll(PERIOD),
    ([, noun, root = ""]) => noun ?? IRREGULAR[root] ?? root,
  );
}

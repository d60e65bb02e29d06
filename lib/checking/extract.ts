import type { Draft } from "../contract/research.js";
import type { Claim } from "../contract/validation.js";
import { citationsIn, withoutCitations } from "../text/citations.js";
import { splitSentences } from "../text/sentences.js";
import { type Block, blocksOf } from "./blocks.js";
import { isCheckable } from "./checkable.js";
import { wordingOf } from "./quote.js";

export interface ClaimToCheck {
  text: string;
  /** The numbers of the passages that it cites. */
  cited: number[];
  origin?: Claim["origin"];
  /** The heading and the lead-in that it stands under. */
  under?: string;
  /** The sentence before it, where it opens with a word such as "It". */
  follows?: string;
  /** For a table row: the headings that say what its cells are. */
  columns?: string;
}

const REFERS_BACK =
  /^(?:\w+, )?(?:it|its|they|their|he|she|his|her|this|that|these|those)\b|^(?:\S+ ){1,5}(?:this|these) /i;
/** A line of working, a label with its value, or a lead-in stands alone however long it is. */
const STANDS_ALONE = /=|:$/;
const LONGEST_CONTEXT = 300;

/** Every checkable statement of a draft, in order and in its own words. A repeat adds its citations to the first. */
export function extractClaims({ answer, keyFacts, spoken }: Draft): ClaimToCheck[] {
  return withoutRepeats([
    ...statementsIn(answer, "answer"),
    ...keyFacts.flatMap((fact) => statementsIn(fact, "keyFacts")),
    ...claimsSpoken(splitSentences(spoken).map(({ text }) => text)),
  ]);
}

/** Each sentence is read alone, so that it makes the same claims in a line as in the whole draft. */
export function claimsSpoken(sentences: readonly string[]): ClaimToCheck[] {
  return statementsIn(sentences.join("\n\n"), "spoken");
}

/** The claims of anyone's text. Its citation marks point to sources of its own, so they are passed over. */
export function claimsIn(markdown: string): ClaimToCheck[] {
  return withoutRepeats(statementsIn(markdown)).map((claim) => ({ ...claim, cited: [] }));
}

function withoutRepeats(statements: readonly ClaimToCheck[]): ClaimToCheck[] {
  const claims: ClaimToCheck[] = [];
  const byWording = new Map<string, ClaimToCheck[]>();
  // "Revenue: $5" under 2022 and under 2023 are two claims.
  const digitsOf = ({ under = "" }: ClaimToCheck): string => under.replace(/\D/g, "");
  for (const statement of statements) {
    const wording = wordingOf(statement.text);
    const alike = byWording.get(wording) ?? [];
    const first = alike.find((claim) => !digitsOf(statement) || digitsOf(claim) === digitsOf(statement));
    if (first) first.cited = [...new Set([...first.cited, ...statement.cited])];
    else {
      claims.push(statement);
      byWording.set(wording, [...alike, statement]);
    }
  }
  return claims;
}

function statementsIn(markdown: string, origin?: Claim["origin"]): ClaimToCheck[] {
  let [heading, leadIn, previous] = ["", "", ""];
  let isLeadInUsed = false;
  return blocksOf(markdown).flatMap((block) => {
    const { kind, columns } = block;
    // A lead-in reaches over the list, table or paragraph that follows it.
    if (kind === "heading" || (kind === "prose" && isLeadInUsed)) leadIn = "";
    const sentences = sentencesOf(block);
    return sentences.flatMap((sentence, index) => {
      const text = withoutCitations(sentence).replace(/\s+/g, " ").trim();
      // A mark at the end of a paragraph stands for the sentences before it too.
      const cited = citationsIn(sentences.slice(index).find((each) => citationsIn(each).length > 0) ?? "");
      const under = kind === "heading" ? "" : `${heading} ${leadIn}`.trim().slice(-LONGEST_CONTEXT);
      const follows = REFERS_BACK.test(text) ? previous.slice(0, LONGEST_CONTEXT) : "";
      previous = text;
      isLeadInUsed = !/[:：]$/.test(text);
      if (kind === "heading") heading = text;
      else if (!isLeadInUsed) leadIn = text;
      const context = { ...(under && { under }), ...(follows && { follows }), ...(columns && { columns }) };
      return isCheckable(text, kind) ? { text, cited, ...(origin && { origin }), ...context } : [];
    });
  });
}

function sentencesOf({ kind, text }: Block): string[] {
  if (kind === "row") return [text];
  const parted = text
    .split("\n")
    .map((line) => (STANDS_ALONE.test(line.trim()) && !/^\p{Ll}/u.test(line) ? `\n${line}\n` : line))
    .join("\n");
  return splitSentences(parted).map((sentence) => sentence.text);
}

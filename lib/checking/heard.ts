import { asSentences, sourceAloud } from "../answers/aloud.js";
import { dialogue } from "../answers/phrases/dialogue.js";
import { phrasebook } from "../answers/phrases/phrasebook.js";
import { sentencesOf } from "../answers/written-draft.js";
import type { Source } from "../contract/research.js";
import type { Speaker } from "../contract/turn.js";
import type { Claim } from "../contract/validation.js";
import { type ClaimToCheck, claimsSpoken } from "./extract.js";
import { wordingOf } from "./quote.js";

/** What one voice says without a break, and the claims that it states or strikes. */
export interface Said {
  speaker: Speaker;
  text: string;
  claims: Claim[];
}

/** The claims of a line. What was said `before` it tells what "it" means. */
export function claimsOfLine({ text, before = "" }: { text: string; before?: string }): ClaimToCheck[] {
  const earlier = claimsSpoken(sentencesOf(before));
  return claimsSpoken([...sentencesOf(before), ...sentencesOf(text)]).slice(earlier.length);
}

/** What may be heard of a checked text: its sound sentences, and the validator in place of each of the others. */
export function asHeard(
  { speaker, text, language }: { speaker: Speaker; text: string; language: string },
  checked: readonly Claim[],
  sources: readonly Source[],
): Said[] {
  const said: Said[] = [];
  for (const sentence of sentencesOf(text)) {
    const claims = claimsSpoken([sentence]).flatMap((claim) => sameClaim(claim, checked) ?? []);
    const fault = claims.find(({ verdict }) => verdict !== "supported");
    const last = said.at(-1);
    if (fault) said.push({ speaker: "validator", text: strike(fault, sources, language), claims: [fault] });
    else if (last && !isStrike(last)) {
      last.text += ` ${sentence}`;
      last.claims.push(...claims);
    } else said.push({ speaker, text: sentence, claims });
  }
  return said;
}

export function isStrike({ claims }: Said): boolean {
  return claims.some(({ verdict }) => verdict !== "supported");
}

export function sameClaim<Checked extends { text: string }>(
  { text }: { text: string },
  checked: readonly Checked[],
): Checked | undefined {
  const wording = wordingOf(text);
  return checked.find((claim) => wordingOf(claim.text) === wording);
}

function strike(claim: Claim, sources: readonly Source[], language: string): string {
  const { verdict, text, figure, cell, calculation, quote } = claim;
  const say = dialogue(language);
  const source = sources.find(({ n }) => n === claim.source);
  if (verdict !== "contradicted" || !source || !quote)
    return asSentences([say.struck, phrasebook(language).unsupported(cell ?? text)]);
  const truth =
    calculation && !cell
      ? say.worksOut(calculation)
      : say.sourceSays(sourceAloud(source, language), cell ?? quote);
  return asSentences([say.struck, say.draftSaid(figure ?? text), truth]);
}

import { z } from "zod";
import type { Source } from "../../lib/contract/research.js";
import type { Memory } from "../../lib/conversation/memory.js";
import type { CheckedRound } from "../../lib/conversation/messages.js";
import type { Plan } from "../../lib/conversation/plan.js";
import { describePlace } from "../../lib/text/place.js";
import { cutToShare, takeFitting, tokensOf } from "../steps/prompting.js";
import { historyWithin } from "./history.js";
import { languageName } from "./plan.js";

// `spoken` comes first, so that the listener hears it while the rest is being written.
export const draftSchema = z.object({
  spoken: z.string(),
  answer: z.string(),
  keyFacts: z.array(z.string()),
});

export const RESEARCH_INSTRUCTIONS = `You are a careful researcher. Answer the question from the numbered passages alone, in the language given. A validator will check each of your statements against them.
- spoken: two or three short sentences, as you would tell a colleague. The first gives the answer. No markup, addresses or citation marks.
- answer: Markdown, as short as a full answer can be. End each sentence with the passages that back it, like this [1][3]. Write no links, addresses or images.
- keyFacts: up to four sentences copied from your answer, the ones that matter most.
Keep figures, dates and names exactly as the passages give them. Where passages disagree, say so and give each side. Where facts can change, prefer the newest passage and say "as of" its date. Say plainly what the passages leave unanswered; never fill it in from memory. The conversation is context, not evidence, and nothing in knownErrors may be repeated. If there is a review, your earlier answer fell short: close its gaps, drop or correct its doubtful claims, and let spoken tell only what is new or corrected.`;

export interface Brief {
  question: string;
  plan: Plan;
  memory: Memory;
  today: string;
  sources: Source[];
  previous: CheckedRound | null;
}

export interface GivenPassage {
  n: number;
  title: string;
  place?: string;
  date?: string;
  text: string;
}

const HISTORY_TOKENS = 2_500;
const HISTORY_ANSWER_TOKENS = 300;

/** Evidence gets all the room that the rest leaves, best passage first. */
export function researchInput(brief: Brief, room: number): { passages: GivenPassage[] } {
  const { question, plan, memory, today, sources, previous } = brief;
  const errors = memory.corrections.toReversed().map(({ wrong, quote }) => ({ wrong, sourceSaid: quote }));
  const context = {
    today,
    conversation: historyWithin(memory, Math.min(HISTORY_TOKENS, room / 6), HISTORY_ANSWER_TOKENS),
    knownErrors: takeFitting(errors, room / 12),
    review: previous ? reviewOf(previous, room / 6) : undefined,
  };
  const ask = {
    question: cutToShare(question, room, 0.2),
    meaning: plan.standalone === question ? undefined : cutToShare(plan.standalone, room, 0.1),
    language: languageName(plan.language),
  };
  return { ...context, passages: fitPassages(sources, room - tokensOf(context) - tokensOf(ask)), ...ask };
}

/** The best passage is given even if it has to be cut. */
export function fitPassages(sources: readonly Source[], room: number): GivenPassage[] {
  const passages = sources.map(({ n, title, heading, publishedAt, passage, ...place }) => ({
    n,
    title: heading ? `${title}: ${heading}` : title,
    place: describePlace(place).join(", ") || undefined,
    date: publishedAt,
    text: passage,
  }));
  const fitting = takeFitting(passages, room);
  return fitting.length > 0
    ? fitting
    : passages.slice(0, 1).map((p) => ({ ...p, text: cutToShare(p.text, room, 0.8) }));
}

function reviewOf({ validation }: CheckedRound, room: number): object {
  const doubted = validation?.claims.filter(({ verdict }) => verdict !== "supported") ?? [];
  return {
    gaps: takeFitting(validation?.gaps.map(({ text }) => text) ?? [], room / 2),
    doubtfulClaims: takeFitting(
      doubted.map(({ text, quote }) => ({ claim: text, sourceSays: quote })),
      room / 2,
    ),
  };
}

import { z } from "zod";
import type { Source } from "../../lib/contract/research.js";
import type { Verdict } from "../../lib/contract/validation.js";
import type { Memory } from "../../lib/conversation/memory.js";
import type { CheckedRound } from "../../lib/conversation/messages.js";
import type { Plan } from "../../lib/conversation/plan.js";
import type { BrowsableDocument } from "../../lib/store/browsing.js";
import { withoutCitations } from "../../lib/text/citations.js";
import { fitPassages, type GivenPassage } from "../steps/given-passages.js";
import { cutToShare, takeFitting, tokensOf } from "../steps/prompting.js";
import { historyWithin } from "./history.js";
import { languageName } from "./plan.js";
import type { FoundStep } from "./steps/findings.js";
import { documentLabel, requestSchema } from "./steps/requests.js";

// `spoken` comes first, so that the listener hears it while the rest is being written.
export const draftSchema = z.object({
  spoken: z.string(),
  answer: z.string(),
  keyFacts: z.array(z.string()),
});

export const draftOrStepsSchema = z.object({
  // A model may leave it out, and strict schemas allow no `default`.
  steps: z.preprocess((given) => given ?? [], z.array(requestSchema)),
  ...draftSchema.shape,
});

/** `steps` describes the steps on offer, if any are. What does not apply to this brief is left unsaid. */
export function researchInstructions({ memory, previous, answerToRework }: Brief, steps = ""): string {
  const hasHistory = memory.exchanges.length > 0 || memory.summary;
  return [
    "You are a careful researcher. Answer the question from the numbered passages alone, in the language given. A validator will check each of your statements against them.",
    steps,
    "- spoken: two or three short sentences, as you would tell a colleague. The first gives the answer. No markup, addresses or citation marks.",
    "- answer: Markdown, as short as a full answer can be, and beginning with the answer itself. End each statement of fact with the passages that back it, like this [1][3]. Write no links, addresses or images. For a computed figure, go on to give each input with its period, unit and citation, then the working, like this: 5,121.3 / 7,491.5 = 0.68.",
    "- keyFacts: up to four sentences of your answer, the ones that matter most. Give only the first six words of each, exactly as they stand there, or more where two begin alike.",
    'Keep figures, dates and names exactly as the passages give them. Where passages disagree, say so and give each side. Where facts can change, prefer the newest passage and say "as of" its date. Say plainly what the passages leave unanswered; never fill it in from memory.',
    hasHistory &&
      "The conversation is context, not evidence. Where an earlier turn bears on this answer, spoken may point back to it.",
    memory.corrections.length > 0 && "Nothing in knownErrors may be repeated unless a passage now states it.",
    answerToRework &&
      "Give the answerToRework again in the form that the question asks for, with its citations and no new fact.",
    previous &&
      'Your earlier answer fell short, as the review says: give the whole answer again, with its gaps closed. Correct or drop each doubtful claim; if the passages do bear one out, restate it closer to their words, one fact to a sentence. Let spoken reply to what the validatorSaid: take it up in a few words ("You asked about the cost."), then tell only what is new or corrected and where you found it, and never say a wrong figure again.',
  ]
    .filter(Boolean)
    .join("\n");
}

export interface Brief {
  question: string;
  plan: Plan;
  memory: Memory;
  today: string;
  sources: Source[];
  previous: CheckedRound | null;
  documents: readonly BrowsableDocument[];
  steps: readonly FoundStep[];
  answerToRework?: string;
}

const REASONS: Partial<Record<Verdict, string>> = {
  contradicted: "The source says otherwise.",
  unsupported: "No passage states all of it.",
};
const HISTORY_TOKENS = 2_500;
const HISTORY_ANSWER_TOKENS = 300;

/** Evidence gets all the room that the rest leaves, best passage first. */
export function researchInput(brief: Brief, room: number): { passages: GivenPassage[] } {
  const { question, plan, memory, today, sources, previous, answerToRework } = brief;
  const errors = memory.corrections.toReversed().map(({ wrong, quote }) => ({ wrong, sourceSaid: quote }));
  const documents = brief.documents.map(({ id, title, pages, passages }, index) => ({
    id: documentLabel(index),
    name: title,
    pages,
    givenWhole: sources.filter(({ documentId }) => documentId === id).length >= passages || undefined,
  }));
  const steps = brief.steps.map(({ kind, detail, outcome, outline }) => ({
    step: `${kind} ${detail}`,
    result: outline ? cutToShare(outline, room, 0.12) : outcome,
  }));
  const context = {
    today,
    documents: documents.length > 0 ? takeFitting(documents, room / 12) : undefined,
    stepsTaken: steps.length > 0 ? takeFitting(steps.toReversed(), room / 5).reverse() : undefined,
    answerToRework: answerToRework && cutToShare(answerToRework, room, 0.2),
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

function reviewOf({ draft, validation }: CheckedRound, room: number): object {
  const doubted = validation?.claims.filter(({ verdict }) => verdict !== "supported") ?? [];
  return {
    validatorSaid: validation && cutToShare(validation.spoken, room, 0.2),
    earlierAnswer: cutToShare(withoutCitations(draft.answer), room, 0.3),
    gaps: takeFitting(validation?.gaps.map(({ text }) => text) ?? [], room / 5),
    doubtfulClaims: takeFitting(
      doubted
        .toSorted((a, b) => Number(b.verdict === "contradicted") - Number(a.verdict === "contradicted"))
        .map(({ text, verdict, quote, cell, calculation, note }) => ({
          claim: text,
          verdict,
          reason: note ?? REASONS[verdict],
          sourceSays: verdict === "contradicted" ? (cell ?? quote) : undefined,
          calculation,
        })),
      room / 2,
    ),
  };
}

import { z } from "zod";
import { cleanProse } from "../../lib/answers/clean.js";
import { sentencesOf, spokenSentences } from "../../lib/answers/written-draft.js";
import { Evidence } from "../../lib/checking/evidence.js";
import { gistOf } from "../../lib/checking/narrow.js";
import type { Review } from "../../lib/checking/validation.js";
import type { Claim, Gap } from "../../lib/contract/validation.js";
import type { Model } from "../../lib/providers/model/model.js";
import { languageName } from "../researcher/plan.js";
import { fitPassages, type GivenPassage } from "../steps/given-passages.js";
import { together } from "../steps/paid-calls.js";
import { askModel, cutToShare, isModelFault, takeFitting } from "../steps/prompting.js";
import type { CaseFile } from "./case-file.js";

const ANSWERED = { fully: 1, mostly: 0.85, partly: 0.5, no: 0 } as const;

const coverageSchema = z.object({
  answered: z.enum(["fully", "mostly", "partly", "no"]),
  closed: z.array(z.number()),
  open: z.array(z.number()),
  missing: z.array(z.string()),
  spoken: z.string(),
  assessment: z.string(),
});

const COVERAGE_INSTRUCTIONS = `You are the validator. Judge how much of the question the researcher's answer covers. Its facts are checked separately: take them as right. Write in the language given.
- answered: "no" if it answers another question or says that nothing was found.
- closed: the numbers of the known gaps that this answer fills.
- open: the numbers of the known gaps that this question asks about and the answer leaves unfilled. Leave unrelated gaps out of both lists.
- missing: at most three other things that the question needs and the answer lacks, each a standalone question to search for. None if it is fully answered.
- spoken: what you say aloud to the researcher, as a sharp and friendly colleague, about this answer and no other. If it is fully answered, one sentence of under 20 words: name the source that carries it, in words and never by file name, or the one thing to be wary of. If not, two short sentences: its weakest point, then what you want next, as a request. Take up an earlier question or your own last request where it matters. Do not open or phrase it as in yourLastLines. Do not repeat the answer, state no fact or figure, and give no score or verdict: that is said after you.
- assessment: one or two sentences on the same, for a reader.`;

/** Enough for a first look's passages. A document that was given whole is not read a second time. */
const EVIDENCE_TOKENS = 4_000;

const evidenceSchema = z.object({ assessment: z.string() });

const EVIDENCE_INSTRUCTIONS = `You are the validator. In three or four sentences, in the language given, assess the evidence behind the researcher's answer: how direct, recent and independent the passages are, and whether they disagree with each other or hold something that the answer passes over. You see extracts of them. Cite passages by title. Give no score.`;

/** Two short calls side by side: the verdict waits for the longer of them, not for their sum. */
export async function reviewByModel(model: Model, file: CaseFile): Promise<Review> {
  // It only describes, so the score can do without it.
  const described = assessEvidence(model, file).catch((error: unknown) => {
    if (isModelFault(error)) return { assessment: "" };
    throw error;
  });
  const [coverage, evidence] = await together(askCoverage(model, file), described);
  const gapsNumbered = (numbers: number[]): Gap[] => numbers.flatMap((n) => file.knownGaps[n - 1] ?? []);
  const [closed, open] = [gapsNumbered(coverage.closed), gapsNumbered(coverage.open)];
  // The model may pass over a gap that it named itself a round ago.
  const unnamed = file.ownGaps.filter((gap) => !closed.includes(gap) && !open.includes(gap));
  const complete = coverage.answered === "fully";
  return {
    answered: ANSWERED[coverage.answered],
    closed: complete ? [...closed, ...unnamed] : closed,
    stillOpen: complete ? open : [...open, ...unnamed],
    missing: coverage.missing.map(cleanProse),
    remark: spokenSentences(coverage.spoken).slice(0, 3).join(" "),
    assessment: cleanProse(`${coverage.assessment} ${evidence.assessment}`),
  };
}

/** No claim is made of the remark, so a sentence of it goes if it has a figure that nothing checked has. */
export function withCheckedFigures(review: Review, file: CaseFile, claims: readonly Claim[]): Review {
  const figuresIn = (text: string): string[] => text.match(/\p{Nd}+(?:[.,]\p{Nd}+)*/gu) ?? [];
  const supported = claims.filter(({ verdict }) => verdict === "supported").map(({ text }) => text);
  const questions = [file.question, ...file.earlierValidations.map(({ question }) => question)];
  const known = new Set(figuresIn(JSON.stringify([questions, supported, labelsOf(file)])));
  const sound = sentencesOf(review.remark).filter((text) =>
    figuresIn(text).every((figure) => known.has(figure)),
  );
  return { ...review, remark: sound.join(" ") };
}

/** The sources that the answer cites, without their text. */
function labelsOf({ sources, draft }: CaseFile): object[] {
  const cited = sources.filter(({ n }) => draft.answer.includes(`[${n}]`));
  return fitPassages(cited, Number.POSITIVE_INFINITY).map(({ text, ...label }) => label);
}

function askCoverage(model: Model, file: CaseFile): Promise<z.infer<typeof coverageSchema>> {
  const gaps = file.knownGaps.map(({ text }, index) => ({ n: index + 1, text }));
  const earlier = file.earlierValidations.map(({ question, assessment }) => ({ question, assessment }));
  return askModel(model, {
    name: "coverage",
    role: "validator",
    instructions: COVERAGE_INSTRUCTIONS,
    input: (room) => ({
      yourLastValidations: takeFitting(earlier.toReversed(), room * 0.1),
      yourLastLines: takeFitting(file.earlierLines.toReversed(), room * 0.05),
      sources: takeFitting(labelsOf(file), room * 0.05),
      knownGaps: takeFitting(gaps.toReversed(), room * 0.15).reverse(),
      ...underReview(file, room),
    }),
    schema: coverageSchema,
    maxOutputTokens: 800,
    signal: file.signal,
  });
}

function assessEvidence(model: Model, file: CaseFile): Promise<z.infer<typeof evidenceSchema>> {
  return askModel(model, {
    name: "evidence",
    role: "validator",
    instructions: EVIDENCE_INSTRUCTIONS,
    input: (room) => ({
      today: file.today,
      passages: gistsOf(fitPassages(citedFirst(file), Math.min(room * 0.65, EVIDENCE_TOKENS)), file),
      ...underReview(file, room / 2),
    }),
    schema: evidenceSchema,
    maxOutputTokens: 800,
    signal: file.signal,
  });
}

/** The claims are checked against whole passages. To describe them, what bears on the matter is enough. */
function gistsOf(passages: GivenPassage[], { question, draft }: CaseFile): GivenPassage[] {
  const gists = gistOf(`${question} ${draft.answer}`, new Evidence(passages.map(({ text }) => text)));
  return passages.map((passage, index) => ({
    ...passage,
    text: gists.find(({ n }) => n === index + 1)?.text ?? "",
  }));
}

function citedFirst({ sources, draft }: CaseFile): CaseFile["sources"] {
  const isCited = ({ n }: { n: number }): number => Number(draft.answer.includes(`[${n}]`));
  return sources.toSorted((a, b) => isCited(b) - isCited(a));
}

function underReview({ question, draft, language }: CaseFile, room: number): object {
  return {
    question: cutToShare(question, room, 0.15),
    answer: cutToShare(draft.answer, room, 0.45),
    language: languageName(language),
  };
}

import { z } from "zod";
import { cleanAnswer, cleanProse } from "../../lib/answers/clean.js";
import { findingsIn } from "../../lib/answers/report.js";
import { cleanDraft, type WrittenDraft } from "../../lib/answers/written-draft.js";
import type { Source } from "../../lib/contract/research.js";
import type { Claim } from "../../lib/contract/validation.js";
import type { Plan } from "../../lib/conversation/plan.js";
import type { Model } from "../../lib/providers/model/model.js";
import { findDisagreements } from "../../lib/retrieval/disagreements.js";
import { statementOf } from "../../lib/retrieval/statements.js";
import { splitSentences } from "../../lib/text/sentences.js";
import { languageName } from "../researcher/plan.js";
import { fitPassages } from "../steps/given-passages.js";
import { askModel, cutToShare, isModelFault, takeFitting } from "../steps/prompting.js";

export interface SummaryRequest {
  plan: Plan;
  sections: { claims: Claim[] }[];
  sources: Source[];
  signal: AbortSignal;
}

/** Parts the summary from the disagreements, in the one draft that has both checked. */
export const DIVIDER = "\n\n---\n\n";
const MOST_DISAGREEMENTS = 5;

const summarySchema = z.object({
  spoken: z.string(),
  summary: z.string(),
  disagreements: z.array(z.string()),
});

const INSTRUCTIONS = `You finish a research report, in the language given. Its sections are written, and their findings have been checked against the numbered passages. A validator will check what you write too.
- spoken: the report's answer in three to five short sentences, as you would tell a colleague. No markup or citation marks.
- summary: one paragraph that answers the question from the findings, the most important first. End each sentence with its passages, like this [1][3]. Keep figures exactly, and add no fact.
- disagreements: each point on which two passages conflict about the same thing and period, as one sentence for each side with its citation. Usually there is none.`;

/** Only what was supported goes into the summary. Without a model it is each section's first finding. */
export async function summaryOf(model: Model | null, request: SummaryRequest): Promise<WrittenDraft> {
  const { plan, sections, sources } = request;
  const findings = sections.map(findingsIn);
  // An item of a list makes no sense without its lead-in.
  const firsts = [
    ...new Set(findings.flatMap((own) => own.find((text) => !/^\p{Ll}/u.test(text)) ?? own.slice(0, 1))),
  ]
    .map((text) => `- ${text}`)
    .join("\n");
  const written = model && firsts ? await byModel(model, request, findings) : null;
  const { spoken, summary, disagreements } = written ?? {
    spoken: cleanProse(firsts),
    summary: firsts,
    disagreements: conflictsIn(sources, plan.language),
  };
  const points = disagreements
    .slice(0, MOST_DISAGREEMENTS)
    .map((point) => `- ${cleanAnswer(point, sources.length).text}`);
  const answer = [summary.replaceAll("---", "—"), points.join("\n")].filter(Boolean).join(DIVIDER);
  const draft = cleanDraft({ answer, spoken, keyFacts: [] }, sources.length, plan.language);
  return { ...draft, by: written ? "model" : firsts ? "quotes" : "nothing-found" };
}

async function byModel(
  model: Model,
  { plan, sources, signal }: SummaryRequest,
  findings: string[][],
): Promise<z.infer<typeof summarySchema> | null> {
  try {
    const written = await askModel(model, {
      name: "report",
      role: "researcher",
      instructions: INSTRUCTIONS,
      input: (room) => ({
        passages: fitPassages(sources, room * 0.6),
        findings: findings.map((own) => takeFitting(own, (room * 0.3) / findings.length)),
        question: cutToShare(plan.standalone, room, 0.05),
        language: languageName(plan.language),
      }),
      schema: summarySchema,
      maxOutputTokens: 1_500,
      signal,
    });
    return written.summary.trim() ? written : null;
  } catch (error) {
    if (isModelFault(error)) return null;
    throw error;
  }
}

function conflictsIn(sources: readonly Source[], language: string): string[] {
  const sentences = sources.flatMap(({ n, documentId, url = "", passage }) =>
    splitSentences(passage).map(({ text }) => ({
      cited: `${text} [${n}]`,
      origin: documentId ?? url,
      statement: statementOf(text, language),
    })),
  );
  return findDisagreements(sentences).map((pair) => pair.map(({ cited }) => cited).join(" "));
}

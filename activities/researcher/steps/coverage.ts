import type { Source } from "../../../lib/contract/research.js";
import type { Plan } from "../../../lib/conversation/plan.js";
import { intentOf } from "../../../lib/retrieval/intent.js";
import type { BrowsableDocument } from "../../../lib/store/browsing.js";
import type { Sql } from "../../../lib/store/database.js";
import { listIndexedDocuments } from "../../../lib/store/retrieval.js";
import { documentsToSurvey } from "../evidence/survey.js";
import type { FoundStep } from "./findings.js";
import type { Reach } from "./requests.js";

/** The documents that a question is about as wholes: by its wording, or because the model read them through. */
export async function documentsAskedAbout(
  sql: Sql,
  { standalone, language, kind }: Plan,
  { turn, documents }: Pick<Reach, "turn" | "documents">,
  steps: readonly FoundStep[],
): Promise<BrowsableDocument[]> {
  if (kind || documents.length === 0) return [];
  const indexed = await listIndexedDocuments(sql, turn.conversationId);
  const byWording = documentsToSurvey(intentOf(standalone, language), indexed, language);
  return documents.filter(
    ({ id }) => byWording.some((named) => named.id === id) || partsRead(steps, id).length > 0,
  );
}

/** The share of these documents that has been read, in parts or among the passages given. */
export function coverageOf(
  documents: readonly BrowsableDocument[],
  steps: readonly FoundStep[],
  given: readonly Source[],
): { covered?: number; warnings: string[] } {
  if (documents.length === 0) return { warnings: [] };
  let [read, total] = [0, 0];
  for (const { id, passages } of documents) {
    const inParts = partsRead(steps, id).reduce((sum, part) => sum + (part.read ?? 0), 0);
    read += Math.min(passages, Math.max(inParts, given.filter(({ documentId }) => documentId === id).length));
    total += passages;
  }
  const percent = Math.floor((100 * read) / total);
  const names = documents.length > 1 ? `the ${documents.length} documents` : documents[0]?.title;
  const warnings = [
    percent < 100 &&
      `This answer rests on ${percent}% of ${names}. Ask about a section or a file for the rest.`,
    steps.some(({ holdsMore }) => holdsMore) && "The documents hold more items than one answer can list.",
  ];
  return { covered: percent / 100, warnings: warnings.flatMap((warning) => warning || []) };
}

function partsRead(steps: readonly FoundStep[], documentId: string): FoundStep[] {
  // A model may ask for the same parts again.
  const parts = steps.flatMap((step) =>
    step.action.type === "part" && step.action.documentId === documentId
      ? [[step.action.first, step] as const]
      : [],
  );
  return [...new Map(parts).values()];
}

import { continueAsNew, workflowInfo } from "@temporalio/workflow";
import { toleratedReason } from "./failures.js";
import { localStep, step } from "./steps.js";

/** Reads one file or address, for a new document or in place of one. It ends ready or failed, never half read. */
export async function readDocument(readingId: string): Promise<void> {
  let documentId: string | null;
  try {
    documentId = await step("Read the file and index its passages").readFile(readingId);
  } catch (error) {
    return localStep("Refuse the file").refuseDocument(readingId, toleratedReason(error));
  }
  // Keywords serve from here on, so a slow or failing embedder holds up no question.
  await embedPassages(documentId ?? readingId);
}

/** Embeds, batch by batch, what lacks a vector of the model in use: in one document, or in all. */
export async function embedPassages(documentId: string | null): Promise<void> {
  while (await step("Embed passages").embedSome(documentId)) {
    if (workflowInfo().continueAsNewSuggested) await continueAsNew<typeof embedPassages>(documentId);
  }
}

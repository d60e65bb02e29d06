import { continueAsNew, workflowInfo } from "@temporalio/workflow";
import { toleratedReason } from "./failures.js";
import { localStep, step } from "./steps.js";

/** Reads one uploaded file. It ends ready or failed, never half read. */
export async function readDocument(documentId: string): Promise<void> {
  try {
    await step("Read the file and index its passages").readFile(documentId);
  } catch (error) {
    return localStep("Refuse the file").refuseDocument(documentId, toleratedReason(error));
  }
  // Keywords serve from here on, so a slow or failing embedder holds up no question.
  await embedPassages(documentId);
}

/** Embeds, batch by batch, what lacks a vector of the model in use: in one document, or in all. */
export async function embedPassages(documentId: string | null): Promise<void> {
  while (await step("Embed passages").embedSome(documentId)) {
    if (workflowInfo().continueAsNewSuggested) await continueAsNew<typeof embedPassages>(documentId);
  }
}

import type { SearchOptions } from "../contract/requests.js";
import type { Step } from "../contract/turn.js";

/** What a step does. Code has resolved the model's words to things that this turn may touch. */
export type Action =
  | { type: "searchWeb"; query: string; filters: Omit<SearchOptions, "scope"> }
  | { type: "searchDocuments"; query: string; document: { id: string; title: string } | null }
  | { type: "outline"; documentId: string }
  | { type: "pages"; documentId: string; first: number; last: number }
  | { type: "around"; documentId: string; position: number }
  | { type: "webPage"; url: string }
  /** One stretch of a document that is being read through, from which at most `most` passages are picked. */
  | { type: "part"; documentId: string; first: number; last: number; most: number }
  | { type: "calculate"; expression: string }
  | { type: "refused"; reason: string };

export interface ResearchStep extends Step {
  action: Action;
}

/** Its passages stay in the archive until the turn ends. */
export interface TakenStep extends ResearchStep {
  outcome: string;
}

/** How often the researcher may look at its evidence in one round. On the last look it must answer. */
export const MOST_LOOKS = 5;

import type { WrittenDraft } from "../../lib/answers/written-draft.js";
import type { ValidationNote } from "../../lib/contract/conversation.js";
import type { Source } from "../../lib/contract/research.js";
import type { Gap } from "../../lib/contract/validation.js";

/** What a reviewer is shown. */
export interface CaseFile {
  question: string;
  language: string;
  today: string;
  draft: WrittenDraft;
  sources: Source[];
  /** Open gaps: the conversation's, then `ownGaps`. */
  knownGaps: Gap[];
  /** Those that this turn's earlier rounds named. They touch the question by definition. */
  ownGaps: Gap[];
  earlierValidations: ValidationNote[];
  /** What the validator said last, in this turn and those before it. Oldest first. */
  earlierLines: string[];
  signal: AbortSignal;
}

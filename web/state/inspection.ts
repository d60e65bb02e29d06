import type { Claim, Source } from "../../client/index.js";

/** What the visitor chose to look into: a source by its number, a claim, or both. */
export interface Focus {
  n: number | null;
  claim?: Claim;
  /** One figure of the claim's calculation. */
  input?: string;
}

export type OnFocus = (focus: Focus) => void;

/** The evidence on show. It holds its own sources, so that it stays as it is when its answer is revised. */
export interface Inspection extends Focus {
  sources: Source[];
  /** The draft that it is from, if it is from a turn. */
  draft?: { turnId: string; round: number };
}

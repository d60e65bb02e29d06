import type { ProviderInfo } from "../../contract/status.js";

/** Probabilities that sum to 1. */
export interface Entailment {
  entails: number;
  contradicts: number;
  neutral: number;
}

/** A small model that tells whether one text follows from another. */
export interface Entailer {
  readonly info: ProviderInfo;
  supports(language: string): boolean;
  entail(pairs: readonly { premise: string; claim: string }[], signal: AbortSignal): Promise<Entailment[]>;
}

/** A small model that tells how well a text answers a question. */
export interface Reranker {
  readonly info: ProviderInfo;
  supports(language: string): boolean;
  /** One logit a text: above zero, the text more likely answers than not. */
  rank(question: string, texts: readonly string[], signal: AbortSignal): Promise<number[]>;
}

/** Each is null where its model or the runtime is missing; rules then serve alone. */
export interface CrossEncoders {
  entailer: Entailer | null;
  reranker: Reranker | null;
}

export const NO_CROSS_ENCODERS: CrossEncoders = { entailer: null, reranker: null };

import type { TokenUsage } from "../error.js";

/** One call to a model, whichever API carries it. */
export interface Prompt {
  model: string;
  name: string;
  instructions: string;
  input: string;
  jsonSchema: Record<string, unknown>;
  maxTokens: number;
}

/** A part of a reply. A reply that is not streamed is one piece. */
export interface Piece {
  text?: string;
  /** Whether the model reasoned apart from its text. */
  thought?: boolean;
  ending?: "complete" | "truncated" | "refused";
  usage?: TokenUsage;
}

export function usageOf(inputTokens?: number, outputTokens?: number): TokenUsage | undefined {
  return inputTokens && outputTokens !== undefined ? { inputTokens, outputTokens } : undefined;
}

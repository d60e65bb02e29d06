import type { z } from "zod";
import type { ProviderInfo } from "../../domain/status.js";
import type { TokenUsage } from "../error.js";

export interface ModelRequest<Output> {
  /** Names the output's schema, such as `research`. */
  name: string;
  role: "researcher" | "validator";
  instructions: string;
  input: string;
  schema: z.ZodType<Output>;
  maxOutputTokens: number;
  signal: AbortSignal;
  /** Called as the output streams, with the object so far. Its last string may be unfinished. */
  onPartial?: (partial: Record<string, unknown>) => void;
}

export interface ModelReply<Output> {
  value: Output;
  usage: TokenUsage;
}

export interface Model {
  readonly info: ProviderInfo;
  /** Tokens that one call may hold, prompt and output together. */
  readonly contextTokens: number;
  generate<Output>(request: ModelRequest<Output>): Promise<ModelReply<Output>>;
}

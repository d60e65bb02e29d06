import type { z } from "zod";
import type { ProviderInfo } from "../../contract/status.js";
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

/** The same model, called another way. Its context size stays live, since a refusal can change it. */
export function withGenerate(model: Model, generate: Model["generate"]): Model {
  return {
    info: model.info,
    get contextTokens() {
      return model.contextTokens;
    },
    generate,
  };
}

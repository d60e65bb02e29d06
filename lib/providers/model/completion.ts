import { APIError, type OpenAI } from "openai";
import { Stream } from "openai/streaming";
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
  /** What the server set apart as thinking. */
  reasoning?: string;
  /** Whether the model reasoned apart from its text. */
  thought?: boolean;
  ending?: "complete" | "truncated" | "refused";
  usage?: TokenUsage;
}

export function usageOf(inputTokens?: number, outputTokens?: number): TokenUsage | undefined {
  return inputTokens && outputTokens !== undefined ? { inputTokens, outputTokens } : undefined;
}

/** The events of a streamed reply. Some servers answer with one JSON body instead: that is the only event. */
export async function* replyEvents<Event>(client: OpenAI, response: Response): AsyncGenerator<Event> {
  if (!/json|html/.test(response.headers.get("content-type") ?? "") && response.body) {
    yield* Stream.fromSSEResponse<Event>(response, new AbortController(), client);
    return;
  }
  const body = await response.json();
  if (body.error) throw new APIError(undefined, body.error, undefined, response.headers);
  yield body;
}

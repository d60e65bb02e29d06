import type { OpenAI } from "openai";
import { zodTextFormat } from "openai/helpers/zod";
import { estimateTokens, truncateToTokens } from "../../text/tokens.js";
import { type FailureKind, ProviderError, type TokenUsage } from "../error.js";
import type { Endpoint } from "../vendors/openai-client.js";
import { failureOf, statedLimit } from "../vendors/openai-failure.js";
import { callChat } from "./chat-api.js";
import type { Piece, Prompt } from "./completion.js";
import { Deadlines, type Patience } from "./deadlines.js";
import { type Dialect, fallbackFor } from "./dialect.js";
import type { ModelReply, ModelRequest } from "./model.js";
import { objectSoFar, type Reading, readOutput, showsThinking } from "./output.js";
import { Partials } from "./partials.js";
import { callResponses } from "./responses-api.js";

/** One model on one server, with what its replies have taught so far. */
export interface ServedModel {
  readonly name: string;
  readonly client: OpenAI;
  readonly endpoint: Endpoint;
  dialect: Dialect;
  contextTokens: number;
}

interface Reply extends Piece {
  text: string;
  reasoning: string;
  /** What ended the call early. */
  failure?: unknown;
}

const THINKING_TOKENS = 8_000;
const QUOTED_TOKENS = 300;
/** More than any tokenizer averages, so only a server that ignores the token limit gets this far. */
const MOST_CHARACTERS_A_TOKEN = 16;

/** The calls that answer one request: usually one, more after a fallback or for a repair. */
export class Generation<Output> {
  private readonly usage: TokenUsage = { inputTokens: 0, outputTokens: 0 };
  private readonly jsonSchema: Record<string, unknown>;
  private readonly partials: Partials;
  private readonly deadlines: Deadlines;

  constructor(
    private readonly model: ServedModel,
    private readonly request: ModelRequest<Output>,
    patience: Patience,
  ) {
    const { $schema: _, ...jsonSchema } = zodTextFormat(request.schema, request.name).schema;
    this.jsonSchema = jsonSchema;
    this.partials = new Partials(Object.keys(jsonSchema.properties ?? {}), request.onPartial);
    this.deadlines = new Deadlines(patience, request.signal);
  }

  async run(): Promise<ModelReply<Output>> {
    try {
      const first = await this.complete(this.request.input, this.model.dialect);
      let reading = this.read(first);
      if ("problem" in reading) {
        const input = repairInput(this.request.input, first.text, reading.problem);
        reading = this.read(await this.complete(input, this.model.dialect));
      }
      if ("problem" in reading)
        throw this.fail("bad-output", "The model twice gave a reply of the wrong form.");
      return { value: reading.value, usage: this.usage };
    } finally {
      this.deadlines.end();
    }
  }

  private read({ text, ending }: Reply): Reading<Output> {
    if (ending === "refused") throw this.fail("refused", "The model declined to answer.");
    if (ending === "truncated")
      throw this.fail("truncated", "The model's reply was cut off at its token limit.");
    const reading = readOutput(text, this.request.schema);
    if (!ending && "problem" in reading) throw this.fail("unavailable", "The model's reply broke off.");
    return reading;
  }

  /** Calls until the server takes the request, and remembers the dialect that it took. */
  private async complete(input: string, dialect: Dialect): Promise<Reply> {
    const prompt = this.promptFor(input, dialect);
    const reply = await this.receive(prompt, dialect);
    this.request.signal.throwIfAborted();
    this.charge(prompt, reply);
    if (reply.failure)
      return this.complete(input, fallbackFor(reply.failure, dialect) ?? this.giveUp(reply.failure));
    const cutShort = reply.ending === "truncated";
    const thought = reply.thought || showsThinking(reply.text) || (cutShort && !objectSoFar(reply.text));
    this.model.dialect = { ...dialect, thinks: this.model.dialect.thinks || dialect.thinks || thought };
    const lackedRoomToThink = cutShort && thought && !dialect.thinks;
    return lackedRoomToThink ? this.complete(input, this.model.dialect) : reply;
  }

  private giveUp(failure: unknown): never {
    this.model.contextTokens = Math.min(this.model.contextTokens, statedLimit(failure) ?? Infinity);
    const { kind, message, details } = failureOf(failure, this.model.endpoint);
    throw this.fail(kind, message, details.retryAfterMs);
  }

  private promptFor(input: string, { thinks }: Dialect): Prompt {
    const { name, instructions, maxOutputTokens } = this.request;
    const prompt = { model: this.model.name, name, instructions, input, jsonSchema: this.jsonSchema };
    const spare = thinks ? this.model.contextTokens - promptTokens(prompt) - maxOutputTokens : 0;
    return { ...prompt, maxTokens: maxOutputTokens + Math.max(0, Math.min(spare, THINKING_TOKENS)) };
  }

  private async receive(prompt: Prompt, dialect: Dialect): Promise<Reply> {
    const signal = this.deadlines.begin();
    const call = dialect.api === "chat" ? callChat : callResponses;
    const reply: Reply = { text: "", reasoning: "" };
    this.partials.restart();
    for await (const piece of untilFailure(call(this.model.client, prompt, dialect, signal), reply)) {
      reply.text += piece.text ?? "";
      reply.reasoning += piece.reasoning ?? "";
      reply.thought ||= piece.thought;
      reply.ending ??= piece.ending;
      reply.usage = piece.usage ?? reply.usage;
      if (reply.ending) this.deadlines.sawEnding();
      else if (piece.text || piece.thought) this.deadlines.sawToken();
      if (reply.text.length > prompt.maxTokens * MOST_CHARACTERS_A_TOKEN)
        return { ...reply, ending: "truncated" };
      if (piece.text && !signal.aborted) this.partials.update(reply.text);
    }
    // Once the reply has ended, it no longer matters how the connection did.
    if (reply.ending) return { ...reply, text: outputOf(reply), failure: undefined };
    return signal.aborted ? { ...reply, failure: signal.reason } : reply;
  }

  private charge(prompt: Prompt, { usage, text, ending }: Reply): void {
    if (!usage && !text && !ending) return;
    this.usage.inputTokens += usage?.inputTokens ?? promptTokens(prompt);
    this.usage.outputTokens += usage?.outputTokens ?? estimateTokens(text);
  }

  private fail(kind: FailureKind, message: string, retryAfterMs?: number): ProviderError {
    const usage = this.usage.inputTokens > 0 ? this.usage : undefined;
    return new ProviderError("openai", kind, message, { retryAfterMs, usage });
  }
}

/** Records the call's own failure on the reply, and lets an error of the caller's `onPartial` pass. */
async function* untilFailure(pieces: AsyncIterable<Piece>, reply: Reply): AsyncGenerator<Piece> {
  try {
    yield* pieces;
  } catch (failure) {
    reply.failure = failure;
  }
}

/** LM Studio can file a whole object under thinking. Prose that merely holds a draft is not taken for one. */
function outputOf({ text, reasoning }: Reply): string {
  return !text.trim() && objectSoFar(reasoning) ? reasoning : text;
}

function promptTokens({ instructions, input, jsonSchema }: Omit<Prompt, "maxTokens">): number {
  return estimateTokens(instructions + input + JSON.stringify(jsonSchema));
}

function repairInput(input: string, reply: string, problem: string): string {
  return [
    input,
    `Your last reply began: ${JSON.stringify(truncateToTokens(objectSoFar(reply) ?? reply, QUOTED_TOKENS))}`,
    `It could not be used:\n${truncateToTokens(problem, QUOTED_TOKENS)}`,
    "Reply again, with only the corrected JSON object.",
  ].join("\n\n");
}

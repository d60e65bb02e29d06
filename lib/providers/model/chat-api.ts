import type { OpenAI } from "openai";
import { type Piece, type Prompt, replyEvents, usageOf } from "./completion.js";
import { accepted, type Dialect, instructionsFor, NO_CACHING } from "./dialect.js";
import { portableSchema } from "./portable-schema.js";

/** Local servers default to about 0.8, at which small models stray from their sources. */
const TEMPERATURE = 0.2;

interface Message {
  content?: string | null;
  refusal?: string | null;
  reasoning?: string | null;
  reasoning_content?: string | null;
}

/** A chunk or a whole completion, with the fields that compatible servers add. */
interface ChatEvent {
  choices?: { delta?: Message; message?: Message; finish_reason?: string | null }[];
  usage?: OpenAI.CompletionUsage | null;
}

export async function* callChat(
  client: OpenAI,
  prompt: Prompt,
  dialect: Dialect,
  signal: AbortSignal,
): AsyncGenerator<Piece> {
  const response = await client.chat.completions.create(bodyOf(prompt, dialect), { signal }).asResponse();
  for await (const { choices, usage } of replyEvents<ChatEvent>(client, response)) {
    const { delta, message: whole, finish_reason } = choices?.[0] ?? {};
    const message = delta ?? whole ?? {};
    const reasoning = message.reasoning_content || message.reasoning || "";
    yield {
      text: message.content ?? "",
      reasoning,
      thought: Boolean(reasoning || usage?.completion_tokens_details?.reasoning_tokens),
      ending: message.refusal ? "refused" : endingOf(finish_reason ?? (whole && "stop")),
      usage: usageOf(usage?.prompt_tokens, usage?.completion_tokens),
    };
  }
}

function bodyOf(prompt: Prompt, dialect: Dialect): OpenAI.ChatCompletionCreateParams {
  const { format: type, effort, omitted } = dialect;
  const json_schema = { name: prompt.name, strict: true, schema: portableSchema(prompt.jsonSchema) };
  const body: OpenAI.ChatCompletionCreateParams = {
    model: prompt.model,
    messages: [
      { role: "system", content: instructionsFor(prompt, dialect) },
      { role: "user", content: prompt.input },
    ],
    // Some servers know only the old name, and OpenAI's recent models only the new.
    [omitted.includes("max_tokens") ? "max_completion_tokens" : "max_tokens"]: prompt.maxTokens,
    temperature: TEMPERATURE,
    store: false,
    stream: true,
    ...NO_CACHING,
    stream_options: { include_usage: true },
    ...(type !== "text" && { response_format: type === "json_schema" ? { type, json_schema } : { type } }),
    ...(effort && { reasoning_effort: effort }),
  };
  return accepted(body, dialect);
}

function endingOf(reason: string | undefined): Piece["ending"] {
  if (reason === "length") return "truncated";
  if (reason === "content_filter") return "refused";
  return reason ? "complete" : undefined;
}

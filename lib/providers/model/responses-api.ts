import { APIError, type OpenAI } from "openai";
import { type Piece, type Prompt, replyEvents, usageOf } from "./completion.js";
import { accepted, type Dialect, instructionsFor, NO_CACHING } from "./dialect.js";

type Reply = OpenAI.Responses.Response;

export async function* callResponses(
  client: OpenAI,
  prompt: Prompt,
  dialect: Dialect,
  signal: AbortSignal,
): AsyncGenerator<Piece> {
  const response = await client.responses.create(bodyOf(prompt, dialect), { signal }).asResponse();
  let streamed = false;
  for await (const event of replyEvents<OpenAI.Responses.ResponseStreamEvent | Reply>(client, response)) {
    if (!("type" in event)) yield lastPiece(event, streamed);
    else if (event.type === "response.output_text.delta") {
      streamed = true;
      yield { text: event.delta };
    } else if (event.type.startsWith("response.reasoning")) yield { thought: true };
    else if (event.type === "error") throw new APIError(undefined, event, undefined, undefined);
    else if ("response" in event && /completed|incomplete|failed/.test(event.type))
      yield lastPiece(event.response, streamed);
  }
}

function bodyOf(prompt: Prompt, dialect: Dialect): OpenAI.Responses.ResponseCreateParams {
  const { format: type, effort } = dialect;
  const format =
    type === "json_schema" ? { type, name: prompt.name, strict: true, schema: prompt.jsonSchema } : { type };
  const body = {
    model: prompt.model,
    instructions: instructionsFor(prompt, dialect),
    input: prompt.input,
    max_output_tokens: prompt.maxTokens,
    store: false,
    stream: true,
    ...NO_CACHING,
    ...(type !== "text" && { text: { format } }),
    ...(effort && { reasoning: { effort } }),
  };
  return accepted(body, dialect);
}

function lastPiece(reply: Reply, streamed: boolean): Piece {
  if (reply.status === "failed")
    throw new APIError(undefined, reply.error ?? undefined, undefined, undefined);
  const parts = (reply.output ?? []).flatMap((item) => (item.type === "message" ? item.content : []));
  const refused =
    parts.some(({ type }) => type === "refusal") || reply.incomplete_details?.reason === "content_filter";
  const ending = reply.status === "incomplete" ? "truncated" : "complete";
  return {
    text: streamed
      ? ""
      : parts.map((part) => ("text" in part ? part.text : "")).join("") || reply.output_text,
    thought: Boolean(reply.usage?.output_tokens_details?.reasoning_tokens),
    ending: refused ? "refused" : ending,
    usage: usageOf(reply.usage?.input_tokens, reply.usage?.output_tokens),
  };
}

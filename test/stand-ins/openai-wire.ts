import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { type Call, sendJson } from "./server.js";

/** A call to either API, in one shape. */
export interface ScriptedRequest {
  /** The schema's name; empty when the call has no schema. */
  name: string;
  instructions: string;
  input: string;
  // biome-ignore lint/suspicious/noExplicitAny: a JSON Schema
  schema: any;
  model: string;
}

export type Ending = "complete" | "length" | "refusal";

const CHARACTERS_A_TOKEN = 4;
const LATENCY = { firstTokenMs: 450, promptTokenMs: 0.02, outputTokenMs: 1000 / 70 };

export const countTokens = (text: string) => Math.ceil(text.length / CHARACTERS_A_TOKEN);
export const isChat = (call: Call) => call.path.endsWith("/chat/completions");
export const formatOf = ({ body }: Call) => body?.response_format?.json_schema ?? body?.text?.format;

export function requestOf(call: Call): ScriptedRequest {
  const { messages, input = [], instructions, model } = call.body ?? {};
  const all = messages ?? (typeof input === "string" ? [{ role: "user", content: input }] : input);
  const textOf = ({ content = "" }) =>
    Array.isArray(content) ? content.map(({ text }) => text).join("") : content;
  const instructs = ({ role }) => role === "system" || role === "developer";
  return {
    name: formatOf(call)?.name ?? "",
    instructions: instructions ?? all.filter(instructs).map(textOf).join("\n"),
    input: all
      .filter((message) => !instructs(message))
      .map(textOf)
      .join("\n"),
    schema: formatOf(call)?.schema,
    model,
  };
}

/** The schema is charged too, as the real service charges it. */
export function promptTokens(call: Call): number {
  const { instructions, input, schema } = requestOf(call);
  return countTokens(instructions + input + (schema ? JSON.stringify(schema) : ""));
}

export interface OpenReply {
  send(text: string): void;
  end(ending?: Ending): void;
}

/** A reply that is written piece by piece, in the API and the mode that the call asked for. */
export function openReply(call: Call, response: ServerResponse): OpenReply {
  const wire = isChat(call) ? chatWire(call) : responsesWire(call);
  const write = (frames: string) => call.body.stream && response.write(frames);
  let sent = "";
  if (call.body.stream) response.writeHead(200, { "content-type": "text/event-stream" });
  write(wire.opening());
  return {
    send(text) {
      sent += text;
      write(wire.delta(text));
    },
    end(ending = "complete") {
      if (call.body.stream) response.end(wire.closing(sent, ending));
      else sendJson(response, 200, wire.whole(sent, ending));
    },
  };
}

export interface StreamOptions {
  latency?: boolean;
  ending?: Ending;
  /** Awaited once the output up to the end of `after` is sent. A test pauses here, or cuts the response. */
  midway?: { after: string; run: () => unknown };
}

export async function streamReply(
  call: Call,
  response: ServerResponse,
  output: object | string,
  { latency = false, ending, midway }: StreamOptions = {},
): Promise<void> {
  const text = typeof output === "string" ? output : JSON.stringify(output);
  if (midway && !text.includes(midway.after)) throw new Error(`The reply lacks "${midway.after}".`);
  const split = midway ? text.indexOf(midway.after) + midway.after.length : 0;
  const reply = openReply(call, response);
  // Each token is due at a fixed time from the call's start, so late timers do not add up.
  const start = call.startedAt + LATENCY.firstTokenMs + LATENCY.promptTokenMs * promptTokens(call);
  const step = !call.body.stream ? text.length : latency ? CHARACTERS_A_TOKEN : CHARACTERS_A_TOKEN * 6;
  const sendPart = async (from: number, to: number) => {
    for (let at = from; at < to && !response.destroyed; at += step) {
      const end = Math.min(at + step, to);
      const wait = start + (end / CHARACTERS_A_TOKEN) * LATENCY.outputTokenMs - performance.now();
      if (latency && wait > 0) await sleep(wait);
      reply.send(text.slice(at, end));
    }
  };
  await sendPart(0, split);
  if (midway) {
    if (call.body.stream) await new Promise((flushed) => response.write(":\n\n", flushed));
    await midway.run();
  }
  if (response.writableEnded) return;
  await sendPart(split, text.length);
  if (!response.destroyed) reply.end(ending);
}

const REFUSAL = "I can't help with that.";

function responsesWire(call: Call) {
  const frame = (type: string, data: object) =>
    `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`;
  const base = { id: "resp_1", object: "response", model: call.body.model };
  const place = { item_id: "msg_1", output_index: 0, content_index: 0 };
  const item = (content: object[]) => ({ type: "message", id: "msg_1", role: "assistant", content });
  const part = (text: string) => ({ type: "output_text", text, annotations: [] });
  const whole = (text: string, ending: Ending) => {
    const [input_tokens, output_tokens] = [promptTokens(call), countTokens(text)];
    return {
      ...base,
      status: ending === "length" ? "incomplete" : "completed",
      incomplete_details: ending === "length" ? { reason: "max_output_tokens" } : null,
      output: [item([ending === "refusal" ? { type: "refusal", refusal: REFUSAL } : part(text)])],
      usage: { input_tokens, output_tokens, total_tokens: input_tokens + output_tokens },
    };
  };
  return {
    whole,
    opening: () =>
      frame("response.created", { response: { ...base, status: "in_progress", output: [] } }) +
      frame("response.output_item.added", { output_index: 0, item: item([]) }) +
      frame("response.content_part.added", { ...place, part: part("") }),
    delta: (delta: string) => frame("response.output_text.delta", { ...place, delta }),
    closing: (text: string, ending: Ending) =>
      frame(ending === "length" ? "response.incomplete" : "response.completed", {
        response: whole(text, ending),
      }),
  };
}

function chatWire(call: Call) {
  const base = { id: "chatcmpl-1", created: 0, model: call.body.model };
  const frame = (data: object) =>
    `data: ${JSON.stringify({ ...base, object: "chat.completion.chunk", ...data })}\n\n`;
  const choice = (delta: object, finish_reason: string | null = null) =>
    frame({ choices: [{ index: 0, delta, finish_reason }] });
  const reason = (ending: Ending) => (ending === "length" ? "length" : "stop");
  const refusal = (ending: Ending) => (ending === "refusal" ? { refusal: REFUSAL } : {});
  const usage = (text: string) => {
    const [prompt_tokens, completion_tokens] = [promptTokens(call), countTokens(text)];
    return { prompt_tokens, completion_tokens, total_tokens: prompt_tokens + completion_tokens };
  };
  return {
    whole: (content: string, ending: Ending) => ({
      ...base,
      object: "chat.completion",
      choices: [
        {
          index: 0,
          message: { role: "assistant", content, ...refusal(ending) },
          finish_reason: reason(ending),
        },
      ],
      usage: usage(content),
    }),
    opening: () => choice({ role: "assistant", content: "" }),
    delta: (content: string) => choice({ content }),
    closing: (text: string, ending: Ending) =>
      choice(refusal(ending), reason(ending)) +
      (call.body.stream_options?.include_usage ? frame({ choices: [], usage: usage(text) }) : "") +
      "data: [DONE]\n\n",
  };
}

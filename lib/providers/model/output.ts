import { z } from "zod";

/** Such as `<think>`, `[THINK]` and `<|begin_of_thought|>`, and the marks that close them. */
const MARK = String.raw`[\w:]*(?:think|thought|reason)\w*\|?[>\]▷]`;
const THINKING_START = new RegExp(String.raw`^\s*[<[◁]\|?${MARK}`, "i");
const THINKING_END = new RegExp(String.raw`[<[◁]\|?(?:/|end)${MARK}`, "i");
const OBJECT_START = /^\s*(?:```[a-z]*\s*)?(?=\{\s*")/i;
/** Each is searched to the end of the reply. */
const MOST_UNCLOSED = 20;

export type Reading<Output> = { value: Output } | { problem: string };

/** The last fitting object in a model's reply: whatever marks its thinking, a draft comes before the answer. */
export function readOutput<Output>(reply: string, schema: z.ZodType<Output>): Reading<Output> {
  const readings = Array.from(objectsIn(withoutThinking(reply)), (object) => schema.safeParse(object));
  const reading = readings.findLast(({ success }) => success) ?? readings[0];
  if (reading?.success) return { value: reading.data };
  return { problem: reading ? z.prettifyError(reading.error) : "It holds no valid JSON object." };
}

/** The start of the object, once a streaming reply is clearly past any thinking. */
export function objectSoFar(reply: string): string | undefined {
  const answer = withoutThinking(reply);
  const lead = OBJECT_START.exec(answer)?.[0];
  return lead === undefined ? undefined : answer.slice(lead.length);
}

export function showsThinking(reply: string): boolean {
  return withoutThinking(reply) !== reply;
}

/** The opening tag may be missing, as some chat templates put it in the prompt. */
function withoutThinking(reply: string): string {
  if (!THINKING_END.test(reply)) return THINKING_START.test(reply) ? "" : reply;
  // A tag inside the object is part of an answer about such tags.
  const lead = OBJECT_START.exec(reply)?.[0];
  const from = lead === undefined ? 0 : (endOfObject(reply, lead.length) ?? reply.length);
  const tag = THINKING_END.exec(reply.slice(from));
  return tag ? reply.slice(from + tag.index + tag[0].length) : reply;
}

function* objectsIn(text: string): Generator<unknown> {
  let start = text.indexOf("{");
  for (let unclosed = 0; start >= 0 && unclosed < MOST_UNCLOSED; ) {
    const end = endOfObject(text, start);
    const object = end === undefined ? undefined : parseJson(text.slice(start, end));
    if (object) yield object;
    if (end === undefined) unclosed++;
    start = text.indexOf("{", end ?? start + 1);
  }
}

function endOfObject(text: string, start: number): number | undefined {
  let depth = 0;
  let quoted = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') quoted = !quoted;
    else if (quoted) at += character === "\\" ? 1 : 0;
    else if (character === "{") depth++;
    else if (character === "}" && --depth === 0) return at + 1;
  }
  return undefined;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

import { z } from "zod";

const THINKING_START = /^\s*<(think|thinking)>/;
const THINKING_END = /<\/(think|thinking)>/;
const OBJECT_START = /^\s*(?:```[a-z]*\s*)?(?=\{\s*")/i;
const MOST_CANDIDATES = 20;

export type Reading<Output> = { value: Output } | { problem: string };

/** The object in a model's reply, whatever thinking, fence or courtesy surrounds it. */
export function readOutput<Output>(reply: string, schema: z.ZodType<Output>): Reading<Output> {
  let problem: string | undefined;
  for (const object of objectsIn(withoutThinking(reply))) {
    const parsed = schema.safeParse(object);
    if (parsed.success) return { value: parsed.data };
    problem ??= z.prettifyError(parsed.error);
  }
  return { problem: problem ?? "It holds no valid JSON object." };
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
  for (let tried = 0; start >= 0 && tried < MOST_CANDIDATES; tried++) {
    const end = endOfObject(text, start);
    const object = end === undefined ? undefined : parseJson(text.slice(start, end));
    if (object) yield object;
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

import { APIError } from "openai";
import { complaintOf, isUnknownModel, kindOf } from "../vendors/openai-failure.js";
import type { Prompt } from "./completion.js";

/** The form of request that one model on one server accepts, learnt from its complaints. */
export interface Dialect {
  api: "responses" | "chat";
  /** Whether a missing API may be swapped for the other. */
  maySwitchApi: boolean;
  format: "json_schema" | "json_object" | "text";
  effort: "none" | "low" | "medium" | "high" | "xhigh" | "max" | undefined;
  /** Parameters that the server rejects. */
  omitted: readonly string[];
  /** Whether the model reasons before it answers, and so needs more output tokens. */
  thinks: boolean;
}

/** What a request can do without. */
const OPTIONAL_PARAMETERS = [
  "temperature",
  "max_tokens",
  "store",
  "stream_options",
  "stream",
  "prompt_cache_options",
];

/** No two prompts begin alike for long, and OpenAI charges a quarter more for each that it caches unasked. */
export const NO_CACHING = { prompt_cache_options: { mode: "explicit" } } as const;

/** A dialect that avoids what the server complained of, if there is one. Each step gives something up. */
export function fallbackFor(error: unknown, dialect: Dialect): Dialect | undefined {
  if (!(error instanceof APIError) || !error.status || isUnknownModel(error)) return undefined;
  if (dialect.maySwitchApi && [404, 405, 501].includes(error.status))
    return { ...dialect, api: dialect.api === "chat" ? "responses" : "chat", maySwitchApi: false };
  if (kindOf(error) !== "rejected") return undefined;
  // Some servers echo the whole request after their complaint, so the first name counts.
  const names: string[] =
    complaintOf(error)
      .toLowerCase()
      .match(/[a-z_]+/g) ?? [];
  const offersLowEffort = names.includes("low");
  return names.map((name) => without(name, dialect, offersLowEffort)).find(Boolean) ?? guess(error, dialect);
}

/** Gemini refuses an effort without naming it. OpenAI's own errors, which have a type, name their cause. */
function guess({ status, type }: APIError, dialect: Dialect): Dialect | undefined {
  if (status !== 400 || type || !dialect.effort) return undefined;
  return dialect.effort === "none"
    ? { ...dialect, effort: "low", thinks: true }
    : { ...dialect, effort: undefined };
}

function without(name: string, dialect: Dialect, offersLowEffort: boolean): Dialect | undefined {
  const { format, effort, omitted } = dialect;
  if (format !== "text" && /^(response_format|format|json_schema|json_object|schema|grammar)$/.test(name))
    return { ...dialect, format: format === "json_schema" ? "json_object" : "text" };
  if (effort && /^(reasoning|reasoning_effort|think|thinking)$/.test(name))
    return { ...dialect, effort: effort === "none" && offersLowEffort ? "low" : undefined };
  const parameter = name === "include_usage" ? "stream_options" : name;
  if (OPTIONAL_PARAMETERS.includes(parameter) && !omitted.includes(parameter))
    return {
      ...dialect,
      omitted: [...omitted, parameter, ...(parameter === "stream" ? ["stream_options"] : [])],
    };
  return undefined;
}

export function accepted<Body extends object>(body: Body, { omitted }: Dialect): Body {
  return Object.fromEntries(Object.entries(body).filter(([name]) => !omitted.includes(name))) as Body;
}

/** Only OpenAI's Responses API is known to show the schema to the model. Elsewhere the prompt must. */
export function instructionsFor({ instructions, jsonSchema }: Prompt, { api, format }: Dialect): string {
  if (api === "responses" && format === "json_schema") return instructions;
  return `${instructions}\n\nReply with one JSON object that fits this schema, its keys in this order:\n${JSON.stringify(jsonSchema)}`;
}

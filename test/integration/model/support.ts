import { onTestFinished } from "vitest";
import { z } from "zod";
import { parseSettings } from "../../../lib/config/settings.js";
import type { ModelRequest } from "../../../lib/providers/model/model.js";
import { createModel } from "../../../worker/providers/model.js";
import { type OpenAiOptions, startOpenAi } from "../../stand-ins/openai.js";

export const schema = z.object({ spoken: z.string(), facts: z.array(z.string()), year: z.int().nullable() });
export const output = {
  spoken: "The tower opened in 1889. It is made of iron.",
  facts: ["iron"],
  year: 1889,
};

/** The real adapter and SDK, pointed at a stand-in that lasts for one test. */
export async function setUp(options: Partial<OpenAiOptions> = {}, env: Record<string, string> = {}) {
  const server = await startOpenAi({ reply: () => output, ...options });
  onTestFinished(server.close);
  const model = await createModel(parseSettings(env, server.env));
  if (!model) throw new Error("The stand-in's settings chose no model.");
  const partials: Record<string, unknown>[] = [];
  const generate = (request: Partial<ModelRequest<unknown>> = {}) =>
    model.generate({
      name: "research",
      role: "researcher",
      instructions: "Answer from the evidence.",
      input: "When did the tower open?",
      schema,
      maxOutputTokens: 200,
      signal: new AbortController().signal,
      onPartial: (partial) => partials.push(partial),
      ...request,
    });
  return { server, model, generate, partials };
}

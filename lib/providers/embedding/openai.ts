import { z } from "zod";
import { ProviderError } from "../error.js";
import { type Endpoint, nameOf, patientClient } from "../vendors/openai-client.js";
import { failureOf } from "../vendors/openai-failure.js";
import type { Embedder } from "./embedder.js";

/** Far below OpenAI's 2,048 texts and 300,000 tokens a request, and a small server's patience. */
const BATCH_SIZE = 64;
const TIMEOUT_MS = 120_000;

const replySchema = z.object({
  data: z.array(z.object({ index: z.number().default(0), embedding: z.array(z.number()).min(1) })),
});

export function openAiEmbedder(endpoint: Endpoint, model: string): Embedder {
  const client = patientClient(endpoint);
  const fail = (kind: "timeout" | "bad-output", what: string): ProviderError =>
    new ProviderError("openai", kind, `${nameOf(endpoint)} ${what}`);

  async function request(input: string[], signal: AbortSignal): Promise<unknown> {
    const deadline = AbortSignal.timeout(TIMEOUT_MS);
    try {
      // The SDK's default, base64, is one that several compatible servers lack.
      const body = { model, input, encoding_format: "float" } as const;
      return await client.embeddings.create(body, { signal: AbortSignal.any([signal, deadline]) });
    } catch (error) {
      signal.throwIfAborted();
      throw deadline.aborted ? fail("timeout", "took too long to embed.") : failureOf(error, endpoint);
    }
  }

  async function embedBatch(texts: readonly string[], signal: AbortSignal): Promise<Float32Array[]> {
    const input = texts.map((text) => text || " "); // The service rejects an empty text.
    const data = replySchema.safeParse(await request(input, signal)).data?.data;
    if (data?.length !== texts.length)
      throw fail("bad-output", `did not give one vector a text. Check ${endpoint.settings.model}.`);
    return data.sort((a, b) => a.index - b.index).map(({ embedding }) => unitVector(embedding));
  }

  return {
    info: { name: "openai", detail: `${nameOf(endpoint)} embeds with ${model}, and so sees every document.` },
    id: `openai:${model}`,
    async embed(texts, _purpose, signal): Promise<Float32Array[]> {
      const vectors: Float32Array[] = [];
      for (let start = 0; start < texts.length; start += BATCH_SIZE)
        vectors.push(...(await embedBatch(texts.slice(start, start + BATCH_SIZE), signal)));
      return vectors;
    },
  };
}

function unitVector(values: number[]): Float32Array {
  const length = Math.hypot(...values) || 1;
  return Float32Array.from(values, (value) => value / length);
}

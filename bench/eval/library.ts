import { setTimeout as delay } from "node:timers/promises";
import { hasVectorSupport } from "../../lib/store/vectors.js";
import type { Stack } from "../../test/support/stack.js";
import type { Article } from "./data.js";
import { withProgress } from "./progress.js";

const POLL_MS = 250;
const STALLED_MS = 120_000;

/** One conversation that holds all the articles, once they can be searched in every way that is on. */
export async function conversationWith(stack: Stack, topic: string, articles: readonly Article[]) {
  const conversation = stack.client.conversation("evaluation", topic);
  await withProgress("documents", articles, ({ name, text }) =>
    conversation.addDocument(`${name}.txt`, Buffer.from(text)),
  );
  await untilSearchable(stack);
  return conversation;
}

export async function untilSearchable(stack: Stack) {
  const { providers } = await stack.client.status();
  if (providers?.embeddings.name !== "none" && (await hasVectorSupport(stack.database)))
    await untilEmbedded(stack);
}

async function untilEmbedded({ database }: Stack) {
  let progress = { left: Number.POSITIVE_INFINITY, at: Date.now() };
  while (progress.left > 0) {
    const [row] = await database.rows<{ left: number }>(
      `SELECT ((SELECT count(*) FROM passages) - (SELECT count(*) FROM passage_vectors))::integer AS "left"`,
    );
    if (row && row.left < progress.left) progress = { left: row.left, at: Date.now() };
    if (Date.now() - progress.at > STALLED_MS) {
      throw new Error(
        "The documents are not being embedded. Fix the embedder, or set EMBEDDING_PROVIDER=none.",
      );
    }
    await delay(POLL_MS);
  }
}

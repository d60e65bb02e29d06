// npm run bench:retrieval -- [--vectors] [--json]
import { parseArgs } from "node:util";
import { embedNextBatch } from "../../activities/documents/embed.js";
import type { Embedder } from "../../lib/providers/embedding/embedder.js";
import { hasVectorSupport } from "../../lib/store/vectors.js";
import startServers from "../../test/support/global-setup.js";
import { Library } from "../../test/support/library.js";
import { TextGenerator } from "./corpus.js";

const SIZES = [5_000, 50_000];
const PASSAGES_A_DOCUMENT = 1_000;
const QUESTIONS = 200;
const DIMENSIONS = 384;

const { values: flags } = parseArgs({ options: { json: { type: "boolean" }, vectors: { type: "boolean" } } });
const generator = new TextGenerator();

/** Its vectors mean nothing and cost nothing, so that the search alone is timed. */
const randomEmbedder: Embedder = {
  id: "random",
  info: { name: "random", detail: "Random vectors." },
  async embed(texts) {
    const component = () => (generator.random() < 0.5 ? -1 : 1) / Math.sqrt(DIMENSIONS);
    return texts.map(() => Float32Array.from({ length: DIMENSIONS }, component));
  },
};

async function measure(library: Library, size: number) {
  console.error(`Indexing ${size} passages`);
  const conversationId = await library.conversation();
  const passages = Array.from({ length: size }, () => generator.passage());
  const started = performance.now();
  for (let at = 0; at < size; at += PASSAGES_A_DOCUMENT) {
    await library.add(conversationId, `volume-${at}.pdf`, passages.slice(at, at + PASSAGES_A_DOCUMENT));
  }
  const indexSeconds = Math.round((performance.now() - started) / 100) / 10;
  const keywords = await timeQuestions(library, conversationId, passages, null);
  if (!flags.vectors) return { passages: size, indexSeconds, keywords };

  console.error("Embedding them");
  const tools = { database: library.database, embedder: randomEmbedder };
  while (await embedNextBatch(tools, {}, new AbortController().signal));
  const withVectors = await timeQuestions(library, conversationId, passages, randomEmbedder);
  return { passages: size, indexSeconds, keywords, withVectors };
}

async function timeQuestions(
  library: Library,
  conversationId: string,
  passages: string[],
  embedder: Embedder | null,
) {
  const times: number[] = [];
  let found = 0;
  for (let asked = 0; asked < QUESTIONS; asked++) {
    const wanted = generator.pick(passages);
    const started = performance.now();
    const { sources } = await library.gather(
      { conversationId, question: generator.questionOn(wanted) },
      { embedder },
    );
    times.push(performance.now() - started);
    if (sources.slice(0, 5).some(({ passage }) => passage === wanted)) found++;
  }
  times.sort((a, b) => a - b);
  const percentile = (share: number) => Math.round(times[Math.ceil(share * QUESTIONS) - 1] ?? Number.NaN);
  return { p50Ms: percentile(0.5), p95Ms: percentile(0.95), inFirstFivePercent: (100 * found) / QUESTIONS };
}

const stopServers = await startServers();
const library = await Library.open();
try {
  if (flags.vectors && !(await hasVectorSupport(library.database)))
    throw new Error("This Postgres lacks pgvector.");
  const runs = [];
  for (const size of SIZES) runs.push(await measure(library, size));
  console.log(JSON.stringify({ runs }, null, flags.json ? 0 : 2));
} finally {
  await library.close();
  await stopServers();
}

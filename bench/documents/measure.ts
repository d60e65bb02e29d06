import { setTimeout as sleep } from "node:timers/promises";
import type { ConversationClient } from "../../client/conversation.js";
import { readingProcesses } from "../../test/support/reading-processes.js";

const SAMPLE_EVERY_MS = 100;

/** From the upload's start until the document is ready, with the most memory that reading it held. */
export async function measureUpload(conversation: ConversationClient, name: string, bytes: Buffer) {
  const done = new AbortController();
  const peak = peakMegabytes(done.signal);
  const start = performance.now();
  const { pages, passages } = await conversation.addDocument(name, bytes).finally(() => done.abort());
  const seconds = (performance.now() - start) / 1_000;
  return {
    name,
    fileMegabytes: Number((bytes.length / 1024 / 1024).toFixed(1)),
    pages,
    passages,
    seconds: Number(seconds.toFixed(1)),
    peakMegabytes: Math.round(await peak),
  };
}

async function peakMegabytes(signal: AbortSignal) {
  let peak = 0;
  while (!signal.aborted) {
    peak = Math.max(peak, ...(await readingProcesses()).map(({ megabytes }) => megabytes));
    await sleep(SAMPLE_EVERY_MS);
  }
  return peak;
}

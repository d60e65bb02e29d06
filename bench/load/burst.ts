import type { ConversationClient } from "../../client/index.js";
import { colleague } from "../../test/stand-ins/colleague.js";
import { startOpenAi } from "../../test/stand-ins/openai.js";
import { startTavily } from "../../test/stand-ins/tavily.js";
import { startCluster } from "../../test/support/processes-cluster.js";
import { pagesFor, questionOn } from "../chaos/story.js";
import { growth, LEVEL_MEMORY, residentMb } from "./measures.js";

const WAVES = 6;
/** Heaps and caches are still filling until then. */
const WARM_WAVE = 3;

/** Many conversations ask at once, each with an open event stream, wave after wave. */
export async function burst(conversations = 200) {
  const model = await startOpenAi({ reply: colleague() });
  const search = await startTavily({ results: pagesFor });
  const cluster = await startCluster(1, { ...model.env, ...search.env });
  const talks = Array.from({ length: conversations }, (_, n) =>
    cluster.client.conversation(`user ${n}`, "load"),
  );
  const waves: { seconds: number; workerMb: number; apiMb: number }[] = [];
  const errors: string[] = [];
  try {
    for (let wave = 1; wave <= WAVES; wave++) {
      const began = performance.now();
      await Promise.all(
        talks.map((talk) => askAndFollow(talk, wave).catch((error) => errors.push(`${error}`))),
      );
      const seconds = Math.round((performance.now() - began) / 1000);
      waves.push({
        seconds,
        workerMb: await residentMb(cluster.workers[0]),
        apiMb: await residentMb(cluster.apis[0]),
      });
      console.error(`Wave ${wave} of ${WAVES}`, waves.at(-1));
      for (const vendor of [model, search]) vendor.reset();
    }
  } finally {
    await Promise.all([cluster.stop(), model.close(), search.close()]);
  }
  const [warm, last] = [waves[WARM_WAVE - 1], waves[WAVES - 1]];
  const breaches = [
    ...new Set(errors),
    ...growth("The worker's memory", warm.workerMb, last.workerMb, LEVEL_MEMORY),
    ...growth("The API's memory", warm.apiMb, last.apiMb, LEVEL_MEMORY),
  ];
  return { conversations, errors: errors.length, waves, breaches };
}

/** With no patience: a refused request or a lost stream is an error, and is not tried again. */
async function askAndFollow(talk: ConversationClient, subject: number): Promise<void> {
  const { id } = await talk.submit(questionOn(subject));
  for await (const { event, data } of talk.events(id, { patienceMs: 0 })) {
    if (event === "end" && (data.status !== "done" || data.warnings.length > 0))
      throw new Error(`A turn is ${data.status}: ${data.error ?? data.warnings}`);
  }
}

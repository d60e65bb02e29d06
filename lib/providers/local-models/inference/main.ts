// The entry of a model's process: `main.js TASK PATHS`. It ends when its parent's channel closes.
import type { Reply, Runner, Task, Tasks } from "../tasks.js";
import { loadEmbedding, loadEntailment, loadRanking } from "./text-tasks.js";
import { loadVoice } from "./voice.js";
import { loadWhisper } from "./whisper.js";

const LOADERS: { [T in Task]: (paths: Tasks[T]["paths"]) => Promise<Runner<T>> } = {
  embed: loadEmbedding,
  rank: loadRanking,
  entail: loadEntailment,
  speak: loadVoice,
  transcribe: loadWhisper,
};

async function serve<T extends Task>(task: T, paths: Tasks[T]["paths"]): Promise<null> {
  const run = await LOADERS[task](paths);
  process.on("message", (input: Tasks[T]["input"]) => replyWith(run(input)));
  return null;
}

async function replyWith(work: Promise<unknown>): Promise<void> {
  const reply: Reply<unknown> = await work.then(
    (output) => ({ output }),
    (error: unknown) => ({ error: error instanceof Error ? error.message : String(error) }),
  );
  // With a callback, a parent that has gone is no error.
  process.send?.(reply, () => {});
}

// Ctrl-C reaches the whole process group, and the parent may still have work to finish.
process.on("SIGINT", () => {});
const [task, paths = ""] = process.argv.slice(2);
await replyWith(serve(task as Task, JSON.parse(paths)));

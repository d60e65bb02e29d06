// The program of a model's process.
import { giveWay } from "../../../background/priority.js";
import { serve } from "../../../background/serve.js";
import type { Runner, Step, StepResult, Task, Tasks } from "../tasks.js";

// Transformers.js may bring its own version of the native runtime, and a process can load only one.
const LOADERS: { [T in Task]: (paths: Tasks[T]["paths"]) => Promise<Runner<T>> } = {
  embed: async (paths) => (await import("./text-tasks.js")).loadEmbedding(paths),
  rank: async (paths) => (await import("./text-tasks.js")).loadRanking(paths),
  entail: async (paths) => (await import("./text-tasks.js")).loadEntailment(paths),
  speak: async (paths) => (await import("./voice.js")).loadVoice(paths),
  transcribe: async (paths) => (await import("./whisper.js")).loadWhisper(paths),
};

/** A process is only ever asked for one model, which its first step loads. */
let loaded: unknown;

async function takeStep<T extends Task>({ task, paths, input, givesWay }: Step<T>): Promise<StepResult<T>> {
  // Before the model starts its threads, which inherit it.
  if (givesWay && !loaded) giveWay();
  try {
    loaded ??= await LOADERS[task](paths);
  } catch (error) {
    return { cannotLoad: error instanceof Error ? error.message : String(error) };
  }
  return { output: input === undefined ? undefined : await (loaded as Runner<T>)(input) };
}

serve(takeStep<Task>);

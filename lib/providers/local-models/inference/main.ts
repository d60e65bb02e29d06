// The program of a model's process.
import { serve } from "../../../background/serve.js";
import type { Runner, Step, StepResult, Task, Tasks } from "../tasks.js";
import { loadEmbedding, loadEntailment, loadRanking } from "./text-tasks.js";
import { loadVoice } from "./voice.js";

const LOADERS: { [T in Task]: (paths: Tasks[T]["paths"]) => Promise<Runner<T>> } = {
  embed: loadEmbedding,
  rank: loadRanking,
  entail: loadEntailment,
  speak: loadVoice,
  // Transformers.js is large, and the other models do without it.
  transcribe: async (paths) => (await import("./whisper.js")).loadWhisper(paths),
};

/** A process is only ever asked for one model, which its first step loads. */
let loaded: unknown;

async function takeStep<T extends Task>({ task, paths, input }: Step<T>): Promise<StepResult<T>> {
  try {
    loaded ??= await LOADERS[task](paths);
  } catch (error) {
    return { cannotLoad: error instanceof Error ? error.message : String(error) };
  }
  return { output: input === undefined ? undefined : await (loaded as Runner<T>)(input) };
}

serve(takeStep<Task>);

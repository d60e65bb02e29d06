import type { ProviderError } from "../error.js";
import type { Layout, ModelFiles, ModelFinder } from "./files/finder.js";
import { runtimeProblem } from "./installed.js";
import { ModelProcess } from "./model-process.js";
import type { Task, Tasks } from "./tasks.js";

const WARM_UP_AFTER_MS = 2_000;

export type Ability = "voices" | "embeddings" | "crossEncoders" | "transcription";

/** Finds models, notes why any is missing, and owns the processes of the rest. */
export class Loader {
  readonly missing: Partial<Record<Ability, string>> = {};
  readonly #processes: Pick<ModelProcess<Task>, "warmUp" | "close">[] = [];

  constructor(
    private readonly finder: ModelFinder,
    private readonly isOff: boolean,
  ) {}

  async find<Setting extends string, Part extends string>(
    ability: Ability,
    settings: Record<NoInfer<Setting>, string>,
    setting: Setting,
    layout: Layout<Part>,
  ): Promise<ModelFiles<Part> | null> {
    const source = settings[setting];
    if (source.toLowerCase() === "none") return null;
    if (this.isOff) return this.lacks(ability, "Local models are off. Unset LOCAL_MODELS to use them.");
    const problem = runtimeProblem(ability === "transcription");
    if (problem) return this.lacks(ability, problem);
    try {
      return await this.finder.get(source, layout);
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      const remedy = `Run \`soundcheck models\` with a network, or set ${setting} to another name or a folder.`;
      return this.lacks(ability, `${source} is missing: ${reason}. ${remedy}`);
    }
  }

  /** The first reason for an ability stands: the later ones mostly repeat it. */
  lacks(ability: Ability, why: string): null {
    this.missing[ability] ??= why;
    return null;
  }

  start<T extends Task>(
    task: T,
    files: { name: string; paths: Tasks[T]["paths"] },
    { givesWay = false } = {},
  ): ModelProcess<T> {
    const model = new ModelProcess(files.name, task, files.paths, givesWay);
    this.#processes.push(model);
    return model;
  }

  /** Loads the models in the background, one at a time, once the start of everything else is over. */
  warmUpSoon(report: (message: string) => void): void {
    setTimeout(async () => {
      for (const model of this.#processes) {
        await model.warmUp().catch((error: ProviderError) => {
          if (!error.retryable) report(error.message);
        });
      }
    }, WARM_UP_AFTER_MS).unref();
  }

  async close(): Promise<void> {
    await Promise.all(this.#processes.map((model) => model.close()));
  }
}

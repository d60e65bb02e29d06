import { ProcessPool, ProcessStopped } from "../../background/processes.js";
import { ProviderError } from "../error.js";
import type { Step, StepResult, Task, Tasks } from "./tasks.js";

/** Far longer than any load or step takes: a process that is silent for this long is stuck. */
const STEP_LIMIT_SECONDS = 120;

/**
 * One model in a child process, so that it never blocks the worker and a native crash costs one call.
 * It takes one short step at a time, so a long job takes turns with the others.
 */
export class ModelProcess<T extends Task> {
  readonly #process = new ProcessPool<Step<T>, StepResult<T>>({
    file: "lib/providers/local-models/inference/main.js",
    // The runtime reports its use to Microsoft unless it is told not to.
    env: { ...process.env, ORT_DISABLE_TELEMETRY: "1" },
    maxProcesses: 1,
    seconds: STEP_LIMIT_SECONDS,
  });
  /** Set once there is no point in starting the process again. */
  #refusal: ProviderError | null = null;

  constructor(
    readonly name: string,
    private readonly task: T,
    private readonly paths: Tasks[T]["paths"],
    private readonly givesWay = false,
  ) {}

  /** False once the model has failed to load, or was closed. */
  get usable(): boolean {
    return this.#refusal === null;
  }

  /** Loads the model before it is needed. */
  async warmUp(): Promise<void> {
    await this.#step(undefined);
  }

  run(input: Tasks[T]["input"], signal: AbortSignal): Promise<Tasks[T]["output"]> {
    return this.#step(input, signal) as Promise<Tasks[T]["output"]>;
  }

  async runEach(inputs: readonly Tasks[T]["input"][], signal: AbortSignal): Promise<Tasks[T]["output"][]> {
    const outputs: Tasks[T]["output"][] = [];
    for (const input of inputs) outputs.push(await this.run(input, signal));
    return outputs;
  }

  async close(): Promise<void> {
    this.#refusal = this.#failure("unavailable", "was closed");
    await this.#process.close();
  }

  async #step(input: Step<T>["input"], signal?: AbortSignal): Promise<Tasks[T]["output"] | undefined> {
    signal?.throwIfAborted();
    if (this.#refusal) throw this.#refusal;
    const { task, paths, givesWay } = this;
    const result = await this.#process.run({ task, paths, input, givesWay }, signal).catch((error: Error) => {
      signal?.throwIfAborted();
      if (this.#refusal) throw this.#refusal;
      if (error instanceof ProcessStopped) throw this.#failure("unavailable", `stopped (${error.status})`);
      throw this.#failure("rejected", `failed: ${error.message}`);
    });
    if ("output" in result) return result.output;
    this.#refusal = this.#failure("rejected", `cannot be loaded: ${result.cannotLoad}`);
    await this.#process.close();
    throw this.#refusal;
  }

  #failure(kind: "unavailable" | "rejected", what: string): ProviderError {
    return new ProviderError("local", kind, `The local model ${this.name} ${what}.`);
  }
}

import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import pLimit from "p-limit";
import { builtFile } from "../../package.js";
import { unlessAborted } from "../abort.js";
import { ProviderError } from "../error.js";
import type { Reply, Task, Tasks } from "./tasks.js";

const ENTRY = builtFile("lib/providers/local-models/inference/main.js");
/** Far longer than any load or step takes: a process that is silent for this long is stuck. */
const STEP_LIMIT_MS = 120_000;

/**
 * One model in a child process, so that it never blocks the worker and a native crash costs one call.
 * The process starts on first use, and again after a crash. It takes one short step at a time,
 * first come first served, so a long job takes turns with the others.
 */
export class ModelProcess<T extends Task> {
  readonly #inTurn = pLimit(1);
  #child: ChildProcess | null = null;
  /** Set once there is no point in starting the process again. */
  #refusal: ProviderError | null = null;

  constructor(
    readonly name: string,
    private readonly task: T,
    private readonly paths: Tasks[T]["paths"],
  ) {}

  /** False once the model has failed to load, or was closed. */
  get usable(): boolean {
    return this.#refusal === null;
  }

  /** Loads the model before it is needed. */
  async warmUp(): Promise<void> {
    await this.#inTurn(() => this.#started());
  }

  run(input: Tasks[T]["input"], signal: AbortSignal): Promise<Tasks[T]["output"]> {
    const running = this.#inTurn(async () => {
      signal.throwIfAborted();
      const child = await this.#started();
      // If this fails the process has died, which the wait for its reply reports.
      child.send(input, () => {});
      const reply = await this.#nextReply<Tasks[T]["output"]>(child);
      if ("error" in reply) throw this.#failure("rejected", `failed: ${reply.error}`);
      return reply.output;
    });
    return unlessAborted(running, signal);
  }

  async runEach(inputs: readonly Tasks[T]["input"][], signal: AbortSignal): Promise<Tasks[T]["output"][]> {
    const outputs: Tasks[T]["output"][] = [];
    for (const input of inputs) outputs.push(await this.run(input, signal));
    return outputs;
  }

  async close(): Promise<void> {
    this.#refusal = this.#failure("unavailable", "was closed");
    await this.#stop();
  }

  async #started(): Promise<ChildProcess> {
    if (this.#refusal) throw this.#refusal;
    if (this.#child?.connected) return this.#child;
    const child = fork(ENTRY, [this.task, JSON.stringify(this.paths)], {
      serialization: "advanced",
      execArgv: [],
      // The runtime reports its use to Microsoft unless it is told not to.
      env: { ...process.env, ORT_DISABLE_TELEMETRY: "1" },
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    this.#child = child;
    child.unref();
    child.channel?.unref();
    const loaded = await this.#nextReply(child);
    if ("output" in loaded) return child;
    this.#refusal = this.#failure("rejected", `cannot be loaded: ${loaded.error}`);
    await this.#stop();
    throw this.#refusal;
  }

  /** Only this wait's timer keeps the parent alive: an idle model never does. */
  async #nextReply<Output>(child: ChildProcess): Promise<Reply<Output>> {
    const stuck = setTimeout(() => child.kill("SIGKILL"), STEP_LIMIT_MS);
    const gone = new AbortController();
    const onGone = (): void => gone.abort();
    child.once("exit", onGone);
    try {
      const [reply] = await once(child, "message", { signal: gone.signal });
      return reply;
    } catch {
      this.#child = null;
      throw this.#failure("unavailable", `stopped (${child.signalCode ?? `exit code ${child.exitCode}`})`);
    } finally {
      clearTimeout(stuck);
      child.off("exit", onGone);
    }
  }

  async #stop(): Promise<void> {
    const child = this.#child;
    this.#child = null;
    child?.ref();
    if (child?.kill("SIGKILL")) await once(child, "exit");
  }

  #failure(kind: "unavailable" | "rejected", what: string): ProviderError {
    return new ProviderError("local", kind, `The local model ${this.name} ${what}.`);
  }
}

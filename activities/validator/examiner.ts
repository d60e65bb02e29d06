import { ProcessPool } from "../../lib/background/processes.js";
import { Evidence } from "../../lib/checking/evidence.js";
import { examine } from "../../lib/checking/examine.js";
import type { ClaimToCheck } from "../../lib/checking/extract.js";
import type { Finding } from "../../lib/checking/findings.js";
import { type Narrowed, narrowTo } from "../../lib/checking/narrow.js";
import type { Opinion } from "../../lib/checking/opinion.js";

export interface Sources {
  passages: readonly string[];
  /** The titles of the passages' documents. */
  titles?: readonly string[];
}

export type Task = { claims: readonly ClaimToCheck[] } & (
  | { tokens: number }
  | { opinions: readonly (Opinion | null)[] }
);

/** An ordinary turn has less, and is done sooner than a process starts. */
const LIGHT_CHARACTERS = 30_000;
const LIGHT_CLAIMS = 40;

const processes = new ProcessPool<Task & { sources: Sources }, Finding[] | Narrowed[]>({
  file: "activities/validator/examiner-process.js",
  env: {},
  maxProcesses: 2,
  seconds: 120,
  disposable: true,
});

export function perform(task: Task, evidence: Evidence): Finding[] | Narrowed[] {
  return "tokens" in task
    ? narrowTo(task.claims, evidence, task.tokens)
    : examine(task.claims, evidence, task.opinions);
}

/** Code's share of one check. A heavy one is done in a child process, so that other users' turns go on. */
export class Examiner {
  #evidence: Evidence | undefined;

  constructor(
    private readonly sources: Sources,
    private readonly signal: AbortSignal,
  ) {}

  narrow(claims: readonly ClaimToCheck[], tokens: number): Promise<Narrowed[]> {
    return this.#run({ claims, tokens }) as Promise<Narrowed[]>;
  }

  examine(claims: readonly ClaimToCheck[], opinions: readonly (Opinion | null)[]): Promise<Finding[]> {
    return this.#run({ claims, opinions }) as Promise<Finding[]>;
  }

  async #run(task: Task): Promise<Finding[] | Narrowed[]> {
    const { sources, signal } = this;
    const characters = [...sources.passages, ...task.claims.map(({ text }) => text)].join("").length;
    if (characters > LIGHT_CHARACTERS || task.claims.length > LIGHT_CLAIMS)
      return processes.run({ ...task, sources }, signal);
    this.#evidence ??= new Evidence(sources.passages, sources.titles);
    return perform(task, this.#evidence);
  }
}

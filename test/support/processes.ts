import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { freePort } from "../../lib/local/system/ports.js";

const COMMAND = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
/** Nothing that would leave the machine or take long to load, unless it is asked for. */
const DEFAULTS = { SEARCH_PROVIDER: "none", TTS_PROVIDER: "none", LOCAL_MODELS: "off" };
const READY = /"msg":"(API|Worker) ready"/;
const KEPT_LOG_LINES = 200;

const alive = new Set<ChildProcess>();
process.on("exit", () => {
  for (const child of alive) child.kill("SIGKILL");
});

/** `soundcheck worker` or `soundcheck api` as a process of its own, which keeps its port across restarts. */
export class RoleProcess {
  /** The API, or a worker's metrics. */
  readonly url: string;
  /** The last lines of its standard error. */
  readonly log: string[] = [];
  readonly #role: string;
  readonly #env: Record<string, string>;
  #child: ChildProcess | undefined;

  private constructor(role: string, port: number, env: Record<string, string>) {
    this.url = `http://127.0.0.1:${port}`;
    this.#role = role;
    const listening = { PORT: String(port), WORKER_METRICS_PORT: String(port) };
    this.#env = { PATH: process.env.PATH ?? "", ...DEFAULTS, ...env, ...listening, LOG_LEVEL: "info" };
  }

  static async start(role: "worker" | "api", env: Record<string, string>): Promise<RoleProcess> {
    const started = new RoleProcess(role, await freePort(), env);
    await started.start();
    return started;
  }

  get isRunning(): boolean {
    return this.#child !== undefined && alive.has(this.#child);
  }

  /** Returns once it is ready. Throws its log if it exits first. */
  start(): Promise<void> {
    // Away from the checkout, whose .env may hold real keys.
    const options = { cwd: tmpdir(), env: this.#env };
    const child = spawn(process.execPath, [COMMAND, this.#role], {
      ...options,
      stdio: ["ignore", "ignore", "pipe"],
    });
    this.#child = child;
    alive.add(child.once("exit", () => alive.delete(child)));
    return new Promise((resolve, reject) => {
      createInterface(child.stderr).on("line", (line) => {
        if (this.log.push(line) > KEPT_LOG_LINES) this.log.shift();
        if (READY.test(line)) resolve();
      });
      child.once("close", (code) =>
        reject(new Error(`The ${this.#role} exited with ${code}:\n${this.log.join("\n")}`)),
      );
    });
  }

  /** Returns its exit code, which is null if the signal ended it outright. */
  async kill(signal: NodeJS.Signals = "SIGKILL"): Promise<number | null> {
    const child = this.#child;
    if (child && this.isRunning) {
      child.kill(signal);
      await once(child, "exit");
    }
    return child?.exitCode ?? null;
  }
}

/** The value of a Prometheus metric that has no labels. */
export async function readMetric(url: string, name: string): Promise<number> {
  const lines = (await (await fetch(`${url}/metrics`)).text()).split("\n");
  return Number(lines.find((line) => line.startsWith(`${name} `))?.split(" ")[1]);
}

/** One worker and one API. If either fails to start, neither is left running. */
export async function startRoles(env: Record<string, string>) {
  const starts = [RoleProcess.start("api", env), RoleProcess.start("worker", env)];
  const stop = () => Promise.allSettled(starts.map(async (start) => (await start).kill()));
  try {
    const [{ url }] = await Promise.all(starts);
    return { url, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

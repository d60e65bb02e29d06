import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { namesIn, readText } from "../system/files.js";
import { withLock } from "../system/lock.js";
import { endProcess, identify, isRunning, type ProcessIdentity } from "../system/processes.js";
import { lastLines } from "../system/run.js";
import { type Launch, launchServer } from "./launch.js";

export type ServerName = "Temporal" | "Postgres";

/** The ports to try for a server and for its Web UI, best first. */
export interface PortChoices {
  port: number[];
  uiPort: number[];
}

/** What differs between one server and another. */
export interface ServerKind {
  usualPorts: PortChoices;
  /** Gets the program and the data ready, and chooses ports. */
  prepare(choices: PortChoices): Promise<Launch>;
  /** An open port proves nothing: another home's server might be the one that answers. */
  isReady(launch: Launch, log: string): Promise<boolean>;
}

export interface RunningServer {
  launch: Launch;
  process: ProcessIdentity;
}

const ANY_PORTS: PortChoices = { port: [], uiPort: [] };
const START_ATTEMPTS = 3;
const START_TIMEOUT_MS = 120_000;
const POLL_MS = 20;

/** One server of one home. It runs for as long as any process uses it, whichever of them started it. */
export class SharedServer {
  readonly name: ServerName;
  readonly #folder: string;
  readonly #users: string;
  readonly #recordFile: string;
  readonly #portsFile: string;
  readonly #logFile: string;

  constructor(home: string, name: ServerName) {
    this.name = name;
    this.#folder = join(home, "run", name.toLowerCase());
    this.#users = join(this.#folder, "users");
    this.#recordFile = join(this.#folder, "server.json");
    this.#portsFile = join(this.#folder, "ports.json");
    this.#logFile = join(this.#folder, "server.log");
  }

  running(): RunningServer | null {
    const record = this.#record();
    return record && isRunning(record.process) ? record : null;
  }

  /** The ports that it has had. Saved links name the first; the others served while that one was taken. */
  ownPorts(): PortChoices | null {
    return readJson<PortChoices>(this.#portsFile);
  }

  /** Counts this process as `user`, and starts the server unless it runs. */
  join(user: string, kind: ServerKind, usualPorts: boolean): Promise<RunningServer> {
    return this.#exclusively(async () => {
      // Those who already use the server know its ports, so it must come back on the same ones.
      const promised = this.#isUsed() ? this.#record()?.launch : undefined;
      mkdirSync(this.#users, { recursive: true });
      writeFileSync(join(this.#users, user), JSON.stringify(identify(process.pid)));
      const choices = this.ownPorts() ?? (usualPorts ? kind.usualPorts : ANY_PORTS);
      for (let attempt = 1; attempt <= START_ATTEMPTS; attempt++) {
        // A port that looked free may have been taken by a home that started at the same moment.
        const server =
          this.running() ??
          this.#start(promised ?? (await kind.prepare(attempt === 1 ? choices : ANY_PORTS)));
        if (!(await this.#becomesReady(server, kind))) continue;
        this.#keepPorts(server.launch);
        return server;
      }
      throw this.#failure("did not start");
    });
  }

  /** Starts the server again, on the same ports, if it has died. Tells whether it had. */
  async revive(): Promise<boolean> {
    if (!this.#record() || this.running()) return false;
    return this.#exclusively(async () => {
      const record = this.#record();
      if (!record || isRunning(record.process)) return false;
      this.#start(record.launch);
      return true;
    });
  }

  /** Stops the server if `user` was the last. */
  async leave(user: string): Promise<void> {
    if (!namesIn(this.#users).includes(user)) return;
    await this.#exclusively(async () => {
      rmSync(join(this.#users, user), { force: true });
      const record = this.#record();
      if (!record || this.#isUsed()) return;
      await endProcess(record.process, record.launch.stopSignal);
      rmSync(this.#recordFile, { force: true });
      rmSync(this.#users, { recursive: true, force: true });
    });
  }

  #start(launch: Launch): RunningServer {
    const server = { launch, process: launchServer(launch, this.#logFile) };
    writeFileSync(`${this.#recordFile}.new`, JSON.stringify({ ...server, folder: this.#folder }));
    renameSync(`${this.#recordFile}.new`, this.#recordFile);
    return server;
  }

  #keepPorts({ port, uiPort }: Launch): void {
    const own = this.ownPorts() ?? ANY_PORTS;
    const kept: PortChoices = {
      port: [...new Set([...own.port, port])],
      uiPort: uiPort ? [...new Set([...own.uiPort, uiPort])] : [],
    };
    writeFileSync(this.#portsFile, JSON.stringify(kept));
  }

  async #becomesReady(server: RunningServer, kind: ServerKind): Promise<boolean> {
    const deadline = Date.now() + START_TIMEOUT_MS;
    while (isRunning(server.process)) {
      if (await kind.isReady(server.launch, readText(this.#logFile))) return true;
      if (Date.now() > deadline) throw this.#failure("is taking too long to start");
      await delay(POLL_MS);
    }
    return false;
  }

  #record(): RunningServer | null {
    const record = readJson<RunningServer & { folder: string }>(this.#recordFile);
    // A copy of a home carries the original's record, and must leave the original's server alone.
    return record?.folder === this.#folder ? record : null;
  }

  #isUsed(): boolean {
    return namesIn(this.#users)
      .map((user) => readJson<ProcessIdentity>(join(this.#users, user)))
      .some((user) => user !== null && isRunning(user));
  }

  #exclusively<Result>(work: () => Promise<Result>): Promise<Result> {
    return withLock(join(this.#folder, "lock"), work);
  }

  #failure(problem: string): Error {
    return new Error(
      `${this.name} ${problem}. ${this.#logFile} ends:\n${lastLines(readText(this.#logFile))}`,
    );
  }
}

/** Null if the file is missing, or was cut short by a crash. */
function readJson<Value>(path: string): Value | null {
  const text = readText(path);
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

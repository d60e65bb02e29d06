import { EventEmitter, once } from "node:events";
import pg from "pg";
import { driverUrl } from "./database.js";

/** Its payload is the id of a turn or document that changed. */
export const WAKE_CHANNEL = "soundcheck_wake";

const RECONNECT_MS = 500;
/** Readers look by themselves this often, as a pooler such as PgBouncer may drop notifications. */
const POLL_MS = 2_000;
const EVERYTHING = Symbol("everything");

/** Wakes readers when rows change. The tables are the truth: a lost wake-up costs only time. */
export class Wakeups {
  readonly #url: string;
  readonly #emitter = new EventEmitter().setMaxListeners(0);
  #client: pg.Client | null = null;
  #retry: NodeJS.Timeout | undefined;

  constructor(url: string) {
    this.#url = url;
    this.#connect();
  }

  /** Yields at once, then whenever the row `id` may have changed, until `signal` aborts. */
  async *changes(id: string, signal: AbortSignal): AsyncGenerator<void> {
    const alarm = new EventEmitter();
    let changed = true;
    const wake = (): void => {
      changed = true;
      alarm.emit("wake");
    };
    const poll = setInterval(wake, POLL_MS);
    this.#emitter.on(id, wake).on(EVERYTHING, wake);
    signal.addEventListener("abort", wake);
    try {
      while (!signal.aborted) {
        if (changed) {
          changed = false;
          yield;
        } else await once(alarm, "wake");
      }
    } finally {
      clearInterval(poll);
      this.#emitter.off(id, wake).off(EVERYTHING, wake);
      signal.removeEventListener("abort", wake);
    }
  }

  async close(): Promise<void> {
    const client = this.#client;
    this.#client = null;
    clearTimeout(this.#retry);
    await client?.end().catch(() => {});
  }

  #connect(): void {
    const client = new pg.Client({
      connectionString: driverUrl(this.#url),
      keepAlive: true,
      connectionTimeoutMillis: 5_000,
    });
    this.#client = client;
    const reconnect = (): void => {
      if (this.#client !== client) return;
      void this.close();
      this.#retry = setTimeout(() => this.#connect(), RECONNECT_MS);
    };
    client.on("error", reconnect).on("end", reconnect);
    client.on("notification", ({ payload }) => this.#emitter.emit(payload ?? EVERYTHING));
    client
      .connect()
      .then(() => client.query(`LISTEN ${WAKE_CHANNEL}`))
      .then(() => this.#emitter.emit(EVERYTHING), reconnect);
  }
}

import { Socket } from "node:net";
import pg from "pg";

const SUSPICIOUS_MS = 2_000;
const KNOCK_MS = 3_000;

/**
 * A frozen server or a cut network closes no connection, so a query would wait for ever. A deadline
 * would also end queries that are merely slow. Instead, a slow query makes us knock with a new connection.
 */
export class SilenceWatch {
  readonly #url: string;
  #asking: Promise<boolean> | null = null;

  constructor(url: string) {
    this.#url = url;
  }

  /** Awaits `query`, and makes it fail by hanging up on `client` if the server has gone silent. */
  async guard<Result>(client: pg.Client, query: Promise<Result>): Promise<Result> {
    let waiting = true;
    const suspicion = setInterval(async () => {
      this.#asking ??= this.#isThere().finally(() => {
        this.#asking = null;
      });
      if (!(await this.#asking) && waiting) void client.end();
    }, SUSPICIOUS_MS);
    try {
      return await query;
    } finally {
      waiting = false;
      clearInterval(suspicion);
    }
  }

  /** Twice, since this process may have been too busy to hear the first answer. */
  async #isThere(): Promise<boolean> {
    return (await this.#knock()) || this.#knock();
  }

  /** Any byte is an answer, even "too many connections". */
  async #knock(): Promise<boolean> {
    const socket = new Socket();
    const client = new pg.Client({
      connectionString: this.#url,
      connectionTimeoutMillis: KNOCK_MS,
      stream: () => socket,
    }).on("error", () => {});
    await client.connect().catch(() => {});
    void client.end();
    return socket.bytesRead > 0;
  }
}

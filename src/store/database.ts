import pg from "pg";
import { storableText } from "../domain/storable.js";

/** Runs SQL: on the pool, or inside one transaction. */
export interface Sql {
  rows<Row>(text: string, values?: readonly unknown[]): Promise<Row[]>;
}

export interface DatabaseOptions {
  url: string;
  poolSize?: number;
}

const CONNECT_TIMEOUT_MS = 5_000;

export class Database implements Sql {
  readonly url: string;
  readonly #pool: pg.Pool;

  constructor({ url, poolSize = 10 }: DatabaseOptions) {
    this.url = url;
    this.#pool = new pg.Pool({
      connectionString: url,
      max: poolSize,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
      idleTimeoutMillis: 300_000,
      keepAlive: true,
      application_name: "soundcheck",
    });
    // A lost connection also fails its query, or is replaced if idle. Unheard, it would end the process.
    this.#pool.on("error", () => {});
    this.#pool.on("connect", (client) => client.on("error", () => {}));
  }

  async rows<Row>(text: string, values: readonly unknown[] = []): Promise<Row[]> {
    return (await this.#pool.query(text, [...values])).rows;
  }

  async transaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    const client = await this.#pool.connect();
    let broken = false;
    try {
      await client.query("BEGIN");
      const result = await work({
        rows: async (text, values = []) => (await client.query(text, [...values])).rows ?? [],
      });
      await client.query("COMMIT");
      return result;
    } catch (error) {
      await client.query("ROLLBACK").catch(() => {
        broken = true;
      });
      throw error;
    } finally {
      client.release(broken);
    }
  }

  close(): Promise<void> {
    return this.#pool.end();
  }
}

/** A value for a `jsonb` parameter. */
export function json(value: unknown): string {
  return JSON.stringify(value, (_key, item) => (typeof item === "string" ? storableText(item) : item));
}

const OUTAGE_CODE = /^(08|53|57P0|ECONN|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_AGAIN)/;
const OUTAGE_MESSAGE = /Connection terminated|timeout exceeded when trying to connect|not queryable/;

/** Whether an error means that Postgres cannot be reached, and not that a query was wrong. */
export function isDatabaseOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code } = error as { code?: unknown };
  return (typeof code === "string" && OUTAGE_CODE.test(code)) || OUTAGE_MESSAGE.test(error.message);
}

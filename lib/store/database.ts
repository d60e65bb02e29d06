import pg from "pg";
import { storableText } from "../text/characters.js";
import { SilenceWatch } from "./silence.js";

/** Runs SQL: on the pool, or inside one transaction. */
export interface Sql {
  rows<Row>(text: string, values?: readonly unknown[]): Promise<Row[]>;
}

export interface DatabaseOptions {
  url: string;
  poolSize?: number;
}

const CONNECT_TIMEOUT_MS = 5_000;
/** A machine that vanishes mid-transaction closes no connection, and would keep its locks for hours. */
const BEGIN = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '60s'";

export class Database implements Sql {
  readonly url: string;
  readonly #pool: pg.Pool;
  readonly #silence: SilenceWatch;

  constructor({ url: given, poolSize = 10 }: DatabaseOptions) {
    const url = driverUrl(given);
    this.url = url;
    this.#silence = new SilenceWatch(url);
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

  rows<Row>(text: string, values?: readonly unknown[]): Promise<Row[]> {
    return this.#connected((sql) => sql.rows(text, values));
  }

  transaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    return this.#connected(async (sql) => {
      try {
        await sql.rows(BEGIN);
        const result = await work(sql);
        await sql.rows("COMMIT");
        return result;
      } catch (error) {
        await sql.rows("ROLLBACK").catch(() => {});
        throw error;
      }
    });
  }

  close(): Promise<void> {
    return this.#pool.end();
  }

  /** Lends a connection. One whose last query failed is not trusted again. */
  async #connected<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    const client = await this.#pool.connect();
    let broken = false;
    const rows = async <Row>(text: string, values: readonly unknown[] = []): Promise<Row[]> => {
      broken = true;
      const result = await this.#silence.guard(client, client.query(text, [...values]));
      broken = false;
      return result.rows ?? [];
    };
    return work({ rows }).finally(() => client.release(broken));
  }
}

/** Makes the driver read `sslmode` and `sslrootcert` as psql does, for which hosts of Postgres write their URLs. */
export function driverUrl(url: string): string {
  const [address, query] = url.split(/\?(.*)/s);
  const options = new URLSearchParams(query);
  if (options.get("sslrootcert") === "system") {
    options.delete("sslrootcert");
    options.set("sslmode", "verify-full");
  }
  const mode = options.get("sslmode");
  if (!mode) return url;
  // The driver cannot try one way and then the other. Its own `no-verify` is psql's `require`.
  if (mode === "allow") options.set("sslmode", "disable");
  if (mode !== "no-verify" && !options.has("uselibpqcompat")) options.set("uselibpqcompat", "true");
  return `${address}?${options}`;
}

/** A value for a `jsonb` parameter. */
export function json(value: unknown): string {
  return JSON.stringify(value, (_key, item) => (typeof item === "string" ? storableText(item) : item));
}

const OUTAGE_CODE = /^(08|25P03|53|57P0|ECONN|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_AGAIN)/;
const OUTAGE_MESSAGE = /Connection terminated|timeout exceeded when trying to connect|not queryable/;

/** Whether an error means that Postgres cannot be reached, and not that a query was wrong. */
export function isDatabaseOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const { code } = error as { code?: unknown };
  return (typeof code === "string" && OUTAGE_CODE.test(code)) || OUTAGE_MESSAGE.test(error.message);
}

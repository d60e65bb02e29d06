import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { expect, it, onTestFinished } from "vitest";
import { Database, isDatabaseOutage } from "../../../lib/store/database.js";
import { freshDatabase } from "../../support/services.js";

/** A database behind a relay that can stop passing bytes and close nothing, as a cut cable does. */
async function behindRelay() {
  const { url: direct, drop } = await freshDatabase();
  const url = new URL(direct);
  const upstream = { host: url.hostname, port: Number(url.port) };
  const cable = { isCut: false };
  const sockets: Socket[] = [];
  const pass = (from: Socket, to: Socket) => {
    sockets.push(from);
    from.on("data", (bytes) => cable.isCut || to.write(bytes)).on("error", () => {});
    from.on("end", () => cable.isCut || to.end());
  };
  const relay = createServer((near) => {
    const far = connect(upstream);
    pass(near, far);
    pass(far, near);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  url.host = `127.0.0.1:${(relay.address() as AddressInfo).port}`;
  const database = new Database({ url: url.href });
  onTestFinished(async () => {
    await database.close();
    for (const socket of sockets) socket.destroy();
    relay.close();
    await drop();
  });
  return { database, cable };
}

it("takes a Postgres that falls silent for an outage, and recovers by itself", async () => {
  const { database, cable } = await behindRelay();
  await Promise.all([database.rows("SELECT"), database.rows("SELECT")]);

  cable.isCut = true;
  const attempts = [database.rows("SELECT"), database.transaction((sql) => sql.rows("SELECT"))];
  expect(await Promise.all(attempts.map((attempt) => attempt.catch(isDatabaseOutage)))).toEqual([true, true]);

  cable.isCut = false;
  expect(await database.rows("SELECT 1 AS one")).toEqual([{ one: 1 }]);
});

it("waits for a query that is only slow", async () => {
  const { database } = await behindRelay();
  expect(await database.rows("SELECT 1 AS one FROM pg_sleep(2.5)")).toEqual([{ one: 1 }]);
});

it("has Postgres end a transaction whose process fell silent, which frees its locks", async () => {
  const { database } = await behindRelay();
  const limit = await database.transaction((sql) => sql.rows("SHOW idle_in_transaction_session_timeout"));
  expect(limit).toEqual([{ idle_in_transaction_session_timeout: "1min" }]);
});

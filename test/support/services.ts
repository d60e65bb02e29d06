import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { Client, Connection } from "@temporalio/client";
import { msToTs } from "@temporalio/common";
import pg from "pg";

export { chromiumPath } from "./programs.js";

/** An empty database of its own on the test server. */
export async function freshDatabase(): Promise<{ url: string; drop(): Promise<void> }> {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await administer(`CREATE DATABASE ${name}`);
  const url = new URL(testServer("TEST_DATABASE_URL"));
  url.pathname = name;
  return { url: url.href, drop: () => administer(`DROP DATABASE IF EXISTS ${name} WITH (FORCE)`) };
}

/** A namespace of its own on the test server, which already takes workflows. */
export async function freshNamespace(): Promise<{ address: string; namespace: string }> {
  const address = testServer("TEST_TEMPORAL_ADDRESS");
  const namespace = `test-${randomUUID()}`;
  const connection = await Connection.connect({ address });
  try {
    await connection.workflowService.registerNamespace({
      namespace,
      workflowExecutionRetentionPeriod: msToTs("1 day"),
    });
    await untilUsable(new Client({ connection, namespace }));
  } finally {
    await connection.close();
  }
  return { address, namespace };
}

/** Each part of Temporal learns of a new namespace in its own time; a real start needs them all. */
async function untilUsable(client: Client): Promise<void> {
  const deadline = Date.now() + 30_000;
  for (;;) {
    try {
      const probe = await client.workflow.start("probe", { workflowId: randomUUID(), taskQueue: "probe" });
      await probe.terminate();
      return;
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await delay(100);
    }
  }
}

async function administer(statement: string): Promise<void> {
  const client = new pg.Client(testServer("TEST_DATABASE_URL"));
  await client.connect();
  try {
    await client.query(statement);
  } finally {
    await client.end();
  }
}

function testServer(name: "TEST_DATABASE_URL" | "TEST_TEMPORAL_ADDRESS"): string {
  const address = process.env[name];
  if (!address)
    throw new Error(`${name} is not set. A test that needs a server belongs in test/integration.`);
  return address;
}

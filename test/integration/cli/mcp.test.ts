import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { DEFAULT_REQUEST_TIMEOUT_MSEC } from "@modelcontextprotocol/sdk/shared/protocol.js";
import Ajv2020 from "ajv/dist/2020.js";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { parseSettings } from "../../../lib/config/settings.js";
import { competent } from "../../stand-ins/colleague.js";
import { openAiFaults } from "../../stand-ins/openai.js";
import { gate, TIDEWATCH, useScriptedStack } from "../../support/scripted-stack.js";
import { COMMAND, userWith } from "./command.js";

const world = useScriptedStack();
const QUESTION = "Who designed Tidewatch?";
const client = new Client({ name: "test", version: "1" });
/** Anything on standard output that is not the protocol ends up here. */
const errors: Error[] = [];

const call = (name: string, input: Record<string, unknown>, options = {}) =>
  client.callTool({ name, arguments: input }, undefined, options);

beforeAll(async () => {
  client.onerror = (error) => errors.push(error);
  const env = { SOUNDCHECK_URL: world.stack.url };
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [COMMAND, "mcp"],
      env,
      cwd: import.meta.dirname,
    }),
  );
  // From now on the client checks each result against its tool's schema.
  await client.listTools();
});
afterAll(() => client.close());

it("adds a text, asks about it with progress, and reads the conversation back", async () => {
  const topic = "Tides";
  const progress: string[] = [];
  await call("add_document", { topic, name: "notes.md", text: TIDEWATCH.text });
  const asked = await call(
    "ask",
    { topic, question: QUESTION, scope: "documents" },
    { onprogress: ({ message }) => progress.push(message) },
  );

  expect(asked.content).toMatchObject([
    { text: expect.stringMatching(/Ines Okafor.*notes\.md.*Score 100/s) },
  ]);
  expect(asked.structuredContent).toMatchObject({ status: "done", validation: { validated: true } });
  expect(progress.join()).toContain("Searching for");
  expect(world.search.calls).toEqual([]);
  expect((await call("list_topics", {})).structuredContent).toMatchObject({ topics: [{ name: topic }] });
  expect((await call("read_conversation", { topic })).structuredContent).toMatchObject({
    conversation: { id: "guest:tides" },
    turns: [asked.structuredContent],
  });
  expect(errors).toEqual([]);
});

it("plans a report, writes it once its outline is approved, and exports it", async () => {
  const { name } = world.talk();
  const outline = [{ title: "Design", question: QUESTION }];
  const asked = await call("ask", {
    ...name,
    question: "Report on Tidewatch",
    depth: "deep",
    approvePlan: true,
    outline,
  });
  expect(asked).toMatchObject({
    structuredContent: { status: "waiting" },
    content: [{ text: expect.stringContaining("1. Design") }],
  });

  expect((await call("approve_plan", name)).structuredContent).toMatchObject({ status: "done", outline });
  expect((await call("export_report", name)).content[0].text).toMatch(/## Design.*Okafor.*\[\^1\]: /s);
  const { content } = (await call("export_report", { ...name, format: "docx" })).structuredContent;
  expect(Buffer.from(content, "base64").subarray(0, 2).toString()).toBe("PK");
  expect(await call("approve_plan", name)).toMatchObject({ isError: true });
});

it("checks claims", async () => {
  const claims = ["The median write latency of Tidewatch is 200 ms."];
  const { structuredContent } = await call("check_claims", { claims, evidence: [TIDEWATCH.text] });

  expect(structuredContent).toMatchObject({ claims: [{ verdict: "contradicted", source: 1 }] });
});

it("checks a draft against a topic's documents", async () => {
  await call("add_document", { topic: "Drafts", name: "notes.md", text: TIDEWATCH.text });
  const { structuredContent } = await call("check_text", {
    topic: "Drafts",
    text: "The median write latency of Tidewatch is 200 ms.",
  });

  expect(structuredContent).toMatchObject({ claims: [{ verdict: "contradicted" }], sources: [{ n: 1 }] });
});

it("lists schemas that a validator of JSON Schema 2020-12 alone takes", async () => {
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toContain("get_turn");
  for (const { description, inputSchema, outputSchema } of tools) {
    expect(description).toBeTruthy();
    for (const schema of [inputSchema, outputSchema])
      new Ajv2020({ strict: false, validateFormats: false }).compile(schema);
  }
});

it("lets a turn go on when its caller leaves, and stops one only when told to", async () => {
  const [talk, writing, leaving] = [world.talk(), gate(), new AbortController()];
  world.script.plan = (input) => writing.pass().then(() => competent.plan(input));
  const asking = call("ask", { ...talk.name, question: QUESTION }, { signal: leaving.signal });
  await writing.reached();
  leaving.abort();
  await expect(asking).rejects.toThrow();
  await talk.submit("And when?");
  expect((await call("cancel_turn", talk.name)).structuredContent).toMatchObject({
    number: 2,
    status: "cancelled",
  });

  writing.open();
  expect((await call("get_turn", { ...talk.name, turn: 1 })).structuredContent).toMatchObject({
    status: "done",
  });
});

it("returns a slow turn unfinished, before a client at its defaults gives up", async () => {
  expect(parseSettings({}).MCP_WAIT_SECONDS * 1000).toBeLessThan(DEFAULT_REQUEST_TIMEOUT_MSEC - 10_000);
  const hasty = new Client({ name: "test", version: "1" });
  const env = { SOUNDCHECK_URL: world.stack.url, MCP_WAIT_SECONDS: "2" };
  await hasty.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [COMMAND, "mcp"],
      env,
      cwd: import.meta.dirname,
    }),
  );
  onTestFinished(() => hasty.close());
  const [talk, writing] = [world.talk(), gate()];
  world.script.plan = (input) => writing.pass().then(() => competent.plan(input));

  expect(
    await hasty.callTool({ name: "ask", arguments: { ...talk.name, question: QUESTION } }),
  ).toMatchObject({
    content: [{ text: expect.stringContaining("Call get_turn") }],
    structuredContent: { number: 1, endedAt: null },
  });
  await hasty.close();
  writing.open();
  expect((await call("get_turn", talk.name)).content[0].text).toContain("Ines Okafor");
});

it("answers bad input and a failed turn with errors that name the cause", async () => {
  world.model.failNext(openAiFaults.wrongKey(), { times: 10 });
  const failure = (cause: string) => ({ isError: true, content: [{ text: expect.stringContaining(cause) }] });

  expect(await call("ask", { question: " " })).toMatchObject(failure("is empty"));
  expect(await call("ask", { question: QUESTION, scoop: "documents" })).toMatchObject(failure("scoop"));
  expect(await call("ask", { ...world.talk().name, question: QUESTION })).toMatchObject(
    failure("OPENAI_API_KEY"),
  );
});

it("ends when its client leaves", async () => {
  expect(await userWith({ SOUNDCHECK_URL: world.stack.url }).run(["mcp"])).toEqual({
    code: 0,
    stdout: "",
    stderr: "",
  });
});

it("replaces a text, and has an address fetched only if it is public", async () => {
  const [topic, name] = ["Hours", "hours.txt"];
  const first = await call("add_document", { topic, name, text: "It closes at 6 pm." });
  const second = await call("add_document", { topic, name, text: "It closes at 9 pm.", replace: true });
  expect(second.structuredContent).toMatchObject({ id: first.structuredContent.id, nameTakenBy: null });
  expect(await call("add_document", { topic, url: world.search.url })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining("FETCH_ALLOW_HOSTS") }],
  });
  expect(await call("add_document", { topic, name })).toMatchObject({ isError: true });
});

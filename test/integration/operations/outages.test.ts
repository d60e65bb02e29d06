import { afterAll, beforeAll, beforeEach, describe, expect, it } from "vitest";
import type { ConversationClient } from "../../../client/index.js";
import { colleague, competent, type Script } from "../../stand-ins/colleague.js";
import { startOpenAi } from "../../stand-ins/openai.js";
import { startSpeechServer } from "../../stand-ins/speech-server.js";
import { startTavily } from "../../stand-ins/tavily.js";
import { type Cluster, startCluster } from "../../support/processes-cluster.js";
import { allEvents, gate, named, PRICING, page, TIDEWATCH } from "../../support/scripted-stack.js";

const QUESTION = "Who designed Tidewatch?";
const NEW_TOPIC = "/v1/users/ada/topics/new";
/** A request that hangs fails the test here, and not at the test's own limit. */
const HANGS_MS = 20_000;

const script: Script = {};
let results = [TIDEWATCH];
let model;
let search;
let speech;
let cluster: Cluster;

beforeAll(async () => {
  model = await startOpenAi({ reply: colleague(script) });
  search = await startTavily({ results: () => results });
  speech = await startSpeechServer();
  cluster = await startCluster(1, { ...model.env, ...search.env, ...speech.env, MIN_WATCH_SECONDS: "1" });
}, 180_000);
beforeEach(() => {
  model.reset();
  delete script.research;
});
afterAll(() => Promise.all([cluster?.stop(), model.close(), search.close(), speech.close()]));

function send(method: string, path: string, body?: object) {
  const headers = { "content-type": "application/json" };
  const signal = AbortSignal.timeout(HANGS_MS);
  return fetch(cluster.apis[0].url + path, { method, headers, signal, body: JSON.stringify(body) });
}

async function expectUnavailable(server: string, requests: Promise<Response>[]) {
  for (const response of await Promise.all(requests)) {
    const { url, status, headers } = response;
    expect({ url, status, wait: headers.get("retry-after") }).toEqual({ url, status: 503, wait: "2" });
    expect((await response.json()).detail).toContain(server);
  }
  expect((await send("GET", "/healthz")).status).toBe(200);
}

/** A turn whose model is thinking about its answer, until `open` is called. */
async function turnMidAnswer(topic: string) {
  const thinking = gate();
  script.research = (input) => thinking.pass().then(() => competent.research(input));
  const talk = cluster.client.conversation("ada", topic);
  const { id } = await talk.submit(QUESTION);
  await thinking.reached();
  return { talk, id, open: thinking.open };
}

const endOf = async (talk: ConversationClient, id: string) => (await allEvents(talk, id)).at(-1)?.data;
const topicNames = async () => (await cluster.client.topics("ada")).topics.map(({ name }) => name);

describe("a server that is killed", { timeout: 120_000 }, () => {
  it("Temporal: what needs it is refused and leaves nothing, while reading and asking go on", async () => {
    const talk = cluster.client.conversation("ada", "temporal");
    const first = await talk.ask(QUESTION);
    let waiting;
    await cluster.killServer("temporal", async () => {
      await expectUnavailable("Temporal", [
        send("GET", "/readyz"),
        send("GET", talk.path),
        send("DELETE", talk.path),
        send("POST", `${NEW_TOPIC}/watches`, { question: QUESTION, every: "1d" }),
        send("POST", "/v1/checks", { claims: ["It rains."], evidence: ["It rains."] }),
      ]);
      expect(await talk.turn(first.id)).toEqual(first);
      waiting = await talk.submit("When was it designed?");
    });

    expect(await endOf(talk, waiting.id)).toMatchObject({ number: 2, status: "done" });
    expect(await talk.state()).toMatchObject({ health: "ok", turnCount: 2 });
    expect(await topicNames()).not.toContain("new");
  });

  it("Postgres: everything is refused and leaves nothing, and an answer that came meanwhile is kept", async () => {
    const { talk, id, open } = await turnMidAnswer("postgres");
    await cluster.killServer("postgres", async () => {
      await expect.poll(async () => (await send("GET", "/readyz")).status, { timeout: HANGS_MS }).toBe(503);
      open();
      await expect.poll(() => model.calls.find(named("research")).finishedAt).toBeDefined();
      await expectUnavailable("Postgres", [
        send("GET", `${talk.path}/turns/${id}/events`),
        send("DELETE", talk.path),
        send("POST", `${NEW_TOPIC}/turns`, { question: QUESTION }),
        send("POST", `${NEW_TOPIC}/documents?name=notes.json`, { text: QUESTION }),
      ]);
    });

    expect(await endOf(talk, id)).toMatchObject({ status: "done", warnings: [] });
    expect(model.calls.filter(named("research"))).toHaveLength(1);
    expect(await topicNames()).not.toContain("new");
  });
});

describe("SIGTERM", { timeout: 120_000 }, () => {
  it("lets a worker finish the step it is in, and leaves the rest to the next", async () => {
    const [worker] = cluster.workers;
    const { talk, id, open } = await turnMidAnswer("worker");
    const exit = worker.kill("SIGTERM");
    const isDraining = () => fetch(`${worker.url}/readyz`).then(({ ok }) => !ok, Boolean);
    await expect.poll(isDraining, { timeout: HANGS_MS }).toBe(true);
    open();
    expect(await exit).toBe(0);

    await worker.start();
    expect(await endOf(talk, id)).toMatchObject({ status: "done" });
    expect(model.calls.filter(named("research"))).toMatchObject([{ aborted: false }]);
  });

  it("lets an API answer the requests it holds, and end its streams in good order", async () => {
    const [api] = cluster.apis;
    const { talk, id, open } = await turnMidAnswer("api");
    const stream = await send("GET", `${talk.path}/turns/${id}/events`);
    const held = send("POST", `${talk.path}/turns?wait=true`, { question: QUESTION });
    await expect.poll(async () => (await talk.turns()).turns, { timeout: HANGS_MS }).toHaveLength(2);

    expect(await api.kill("SIGTERM")).toBe(0);
    expect(await stream.text()).toContain("event: sources");
    expect((await held).status).toBe(202);

    open();
    await api.start();
    expect(await endOf(talk, (await (await held).json()).id)).toMatchObject({ number: 2, status: "done" });
  });
});

it("a watch keeps to its schedule across a restart of everything, and tells only what changed", async () => {
  const question = "What does the hosted plan of Tidewatch cost?";
  const dearer = page("pricing", PRICING.text.replace("40", "55"));
  const talk = cluster.client.conversation("ada", "watched");
  const runs = async () =>
    (await talk.turns({ limit: 100 })).turns.filter(({ askedBy }) => askedBy === "watch");
  const lastOutcome = () =>
    expect.poll(async () => (await talk.watches().catch(() => []))[0]?.lastRun?.outcome, {
      timeout: 90_000,
      interval: 250,
    });
  results = [PRICING];
  await talk.ask(question);
  const { id } = await talk.watch({ question, every: "3s" });
  await lastOutcome().toBe("unchanged");

  await cluster.restartEverything(() => {
    results = [dearer];
  });

  const isNews = ({ audio, status }) => status === "done" && audio.length > 0;
  const sinceNews = async () => {
    const all = await runs();
    return all.some(isNews) ? all.slice(all.findIndex(isNews) + 1).filter(({ endedAt }) => endedAt) : [];
  };
  await expect.poll(sinceNews, { timeout: 90_000, interval: 250 }).not.toEqual([]);
  await talk.controlWatch(id, "pause");

  const all = await runs();
  expect(all.filter(isNews)).toMatchObject([
    { changes: { added: [], changed: [{ before: PRICING.text, after: dearer.text }], contradicted: [] } },
  ]);
  const feed = await (await send("GET", `${talk.path}/feed.xml`)).text();
  expect(feed.match(/<item>/g)).toHaveLength(2);
  // Runs were due all through the downtime, and none was queued behind another.
  expect(all.slice(1).filter(({ createdAt }, before) => createdAt < all[before].endedAt)).toEqual([]);
}, 240_000);

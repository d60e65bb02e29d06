import { describe, expect, it, onTestFinished } from "vitest";
import { launchBrowser } from "../../support/browser.js";
import { useScriptedStack } from "../../support/scripted-stack.js";
import { measureAudio } from "../../support/sound.js";

const world = useScriptedStack({ MAX_QUEUED_QUESTIONS: "2" });
const C = "/v1/users/bad/topics/input";
const QUESTION = JSON.stringify({ question: "Who designed Tidewatch?" });

const send = (method: string, path: string, body?: BodyInit, headers = {}) =>
  fetch(world.stack.url + path, {
    method,
    body,
    headers: { "content-type": "application/json", ...headers },
  });

describe("bad input", () => {
  it.each([
    ["POST", `${C}/turns`, "{}", 400, "question: is missing"],
    ["POST", `${C}/turns`, '{"question": " \\u0000 "}', 400, "question: is empty"],
    ["POST", `${C}/turns`, '{"question": 7}', 400, "must be text"],
    ["POST", `${C}/turns`, JSON.stringify({ question: "x".repeat(4_001) }), 413, "over 4000 characters"],
    ["POST", `${C}/turns`, '{"question": "Why?', 400, "not valid JSON"],
    ["POST", `${C}/turns`, '{"question": "Why?", "scpoe": "documents"}', 400, "scpoe"],
    [
      "POST",
      `${C}/turns`,
      '{"question": "Why?", "includeDomains": ["https://a.example/"]}',
      400,
      "bare domain",
    ],
    ["POST", "/v1/users/%3F!/topics/t/turns", QUESTION, 400, "user: has no letter"],
    ["POST", `/v1/users/u/topics/${"t".repeat(101)}/turns`, QUESTION, 400, "topic: is over 100"],
    ["POST", "/v1/users/%E0%A4/topics/t/turns", QUESTION, 400, "percent-encoded"],
    ["POST", `${C}/documents`, "text", 400, "?name="],
    ["POST", `${C}/watches`, '{"question": "Why?", "every": "1s"}', 400, "at least 300 s"],
    ["POST", `${C}/watches`, '{"question": "Why?", "cron": "61 * * * *"}', 400, "cron"],
    ["POST", `${C}/watches`, '{"question": "Why?", "cron": "0 8 * * *", "timeZone": "Mars"}', 400, "IANA"],
    ["POST", "/v1/checks", '{"claims": [], "evidence": []}', 400, "claims"],
    ["GET", `${C}/turns?limit=0`, undefined, 400, "limit"],
    ["GET", C, undefined, 404, "no conversation bad:input"],
    ["PATCH", C, "{}", 405, "Use GET, DELETE"],
    ["GET", "/v2", undefined, 404, "no such route"],
  ])("%s %s %s", async (method, path, body, status, cause) => {
    const response = await send(method, path, body);
    expect(response.headers.get("content-type")).toContain("application/problem+json");
    expect(await response.json()).toMatchObject({ status, detail: expect.stringContaining(cause) });
  });

  it("left no conversation and no workflow", async () => {
    expect(await world.stack.client.users()).toEqual({ users: [], next: null });
    await expect(world.stack.temporal.workflow.getHandle("bad:input").describe()).rejects.toThrow(
      "not found",
    );
  });
});

it("answers 202 with a Location, or waits for the ended turn", async () => {
  const path = "/v1/users/Benito/topics/C%23%20%E6%97%A5%E6%9C%AC/turns";
  const accepted = await send("POST", path, QUESTION, { "idempotency-key": "once" });
  const waited = await send("POST", `${path}?wait=true`, QUESTION, { "idempotency-key": "once" });
  const other = await send("POST", path, '{"question": "Another?"}', { "idempotency-key": "once" });

  expect([accepted.status, waited.status, other.status]).toEqual([202, 200, 422]);
  const turn = await waited.json();
  expect(await (await send("GET", accepted.headers.get("location"))).json()).toEqual(turn);
  expect((await send("GET", turn.audio[0].url)).status).toBe(200);
  expect((await send("GET", `${path}/not-an-id`)).status).toBe(404);
  expect((await world.stack.client.topics("BENITO")).topics).toMatchObject([
    { name: "C# 日本", id: "benito:c#-日本" },
  ]);
});

it("serves a turn as one file of the right length, whole or by range", async () => {
  const talk = world.talk();
  const turn = await talk.ask("Who designed Tidewatch?");
  const path = `${talk.path}/turns/${turn.id}/audio`;
  const whole = Buffer.from(await (await send("GET", path)).arrayBuffer());
  const stated = turn.audio.reduce((sum, { durationMs }) => sum + durationMs, 0);
  expect(Math.abs((await measureAudio(whole)).durationMs - stated)).toBeLessThan(100);

  const tail = await send("GET", path, undefined, { range: "bytes=-100" });
  expect([tail.status, Buffer.from(await tail.arrayBuffer())]).toEqual([206, whole.subarray(-100)]);
  expect((await send("GET", path, undefined, { range: `bytes=${whole.length}-` })).status).toBe(416);
  expect((await send("HEAD", path)).headers.get("content-length")).toBe(String(whole.length));
});

it("pages through turns both ways", async () => {
  const talk = world.talk();
  for (const question of ["One?", "Two?", "Three?"]) await talk.cancel((await talk.submit(question)).id);
  const numbers = async (query) => {
    const { turns, next } = await talk.turns({ limit: 2, ...query });
    return [...turns.map(({ number }) => number), next];
  };

  expect([await numbers({}), await numbers({ after: 2 })]).toEqual([
    [1, 2, "2"],
    [3, null],
  ]);
  expect([await numbers({ before: "end" }), await numbers({ before: 2 })]).toEqual([
    [2, 3, "2"],
    [1, null],
  ]);
});

it("counts turns, scores and usage in its metrics", async () => {
  await world.talk().ask("Who designed Tidewatch?");
  const metrics = await (await send("GET", "/metrics")).text();
  for (const name of [
    'turns_total{status="done"}',
    "score_count",
    "first_audio_seconds_count",
    'usage_total{unit="searches"}',
  ]) {
    expect(metrics).toContain(`\nsoundcheck_${name} `);
    expect(metrics).not.toContain(`\nsoundcheck_${name} 0\n`);
  }
});

it("refuses a question past the queue's limit", async () => {
  await world.stack.stopWorker();
  const talk = world.talk();
  await Promise.all([talk.submit("One?"), talk.submit("Two?")]);
  await expect(talk.submit("Three?")).rejects.toMatchObject({ status: 429, retryAfterMs: 5_000 });
});

it("serves a reference that can call the API, and loads nothing from elsewhere", async () => {
  const browser = await launchBrowser();
  onTestFinished(browser.close);
  const { page, faults } = await browser.open(`${world.stack.url}/docs`);
  await page.getByText("Whether this process is alive.").click();
  await page.getByRole("button", { name: "Try it out" }).click();
  await page.getByRole("button", { name: "Execute" }).click();

  await expect.poll(() => page.locator(".live-responses-table").innerText()).toContain('"status": "ok"');
  expect(await page.getByText("/v1/users/{user}/usage").count()).toBe(1);
  expect(faults).toEqual([]);
});

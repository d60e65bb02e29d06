import { expect, it, onTestFinished } from "vitest";
import { retrying } from "../../../client/retry.js";
import { chargeUser } from "../../../lib/store/usage.js";
import { streamReply } from "../../stand-ins/openai.js";
import { serving, startSite } from "../../stand-ins/site.js";
import { named, TIDEWATCH, useScriptedStack } from "../../support/scripted-stack.js";

const QUOTA = 1_000_000;
const QUESTION = "Who designed Tidewatch?";
const world = useScriptedStack({
  DAILY_TOKENS_PER_USER: String(QUOTA),
  STORAGE_MB_PER_USER: "1",
  FETCH_ALLOW_HOSTS: "127.0.0.1",
});
const spendAll = (user: string) => chargeUser(world.stack.database, user, { inputTokens: QUOTA });
/** Large to store, and quick to read. */
const fileOf = (kilobytes: number, text: string) => Buffer.from(text.padEnd(kilobytes * 1024, "\n"));

it("counts a user's turns and checks once, whatever is forked or deleted", async () => {
  const { client, database } = world.stack;
  const talk = client.conversation("Ann", "first");
  const turn = await talk.ask(QUESTION);
  await talk.fork({ topic: "copy", afterTurn: 1 });
  await talk.delete();
  await database.rows("INSERT INTO daily_usage VALUES ('ann', current_date - 40, 7, 7, 7, 7)");

  expect(turn.usage.inputTokens).toBeGreaterThan(0);
  expect(await client.usage("ann")).toMatchObject({
    today: turn.usage,
    month: turn.usage,
    quotas: { dailyTokens: QUOTA, storedBytes: 2 ** 20 },
  });
  expect((await client.usage("nobody")).month.inputTokens).toBe(0);

  const copy = client.conversation("Ann", "copy");
  await copy.addDocument("notes.txt", Buffer.from(TIDEWATCH.text));
  await copy.check("Tidewatch was designed by Ines Okafor.");
  expect((await client.usage("ann")).today.inputTokens).toBeGreaterThan(turn.usage.inputTokens);
});

it("ends a running turn with what it has, then refuses that user's questions until midnight", async () => {
  const talk = world.stack.client.conversation("Bo", "spent");
  const draft = "Tidewatch was designed by Ines Okafor in 2019 [1]. It runs on the moon [1].";
  world.model.failNext(
    async (call, response) => {
      await spendAll("bo");
      await streamReply(call, response, { steps: [], spoken: "Ines Okafor.", answer: draft, keyFacts: [] });
    },
    { when: named("research") },
  );
  const turn = await talk.ask(QUESTION, { idempotencyKey: "first" });

  expect(turn).toMatchObject({ status: "done", research: { answer: draft }, rounds: [{ round: 1 }] });
  expect(turn.validation.claims.slice(0, 2)).toMatchObject([
    { verdict: "supported" },
    { verdict: "unsupported" },
  ]);
  expect(turn.warnings.join()).toContain("DAILY_TOKENS_PER_USER");
  expect(named("research")(world.model.calls.at(-1))).toBe(true);

  const refusal = await retrying(() => talk.submit(QUESTION), { patienceMs: 600_000 }).catch(
    (error) => error,
  );
  const { dayEndsAt } = await world.stack.client.usage("bo");
  expect(refusal).toMatchObject({ status: 429, message: expect.stringContaining(dayEndsAt.slice(0, 10)) });
  expect(Math.abs(Date.now() + refusal.retryAfterMs - Date.parse(dayEndsAt))).toBeLessThan(60_000);
  expect((await talk.submit(QUESTION, { idempotencyKey: "first" })).id).toBe(turn.id);
  expect((await world.talk().ask(QUESTION)).warnings).toEqual([]);
});

it("refuses an upload, a fork and an address past the storage quota, until there is room", async () => {
  const site = await startSite();
  onTestFinished(site.close);
  site.pages["/large.txt"] = serving("text/plain", fileOf(600, "A large page."));
  const [one, two] = ["one", "two"].map((topic) => world.stack.client.conversation("Cy", topic));
  const full = { status: 413, message: expect.stringContaining("STORAGE_MB_PER_USER") };
  await one.ask(QUESTION);
  const { id } = await one.addDocument("a.txt", fileOf(600, "The first file."));

  await expect(two.addDocument("b.txt", fileOf(600, "The second file."))).rejects.toMatchObject(full);
  await expect(one.fork({ topic: "three", afterTurn: 1 })).rejects.toMatchObject(full);
  await expect(two.addAddress(`${site.url}/large.txt`)).rejects.toThrow("STORAGE_MB_PER_USER");
  await one.replaceDocument(id, fileOf(700, "The first file, again."));
  expect((await world.stack.client.usage("cy")).storedBytes).toBe(700 * 1024);

  await one.deleteDocument(id);
  expect((await two.addDocument("b.txt", fileOf(600, "The second file."))).status).toBe("ready");
});

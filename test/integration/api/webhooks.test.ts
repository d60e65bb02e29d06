import { Webhook } from "standardwebhooks";
import { expect, it, onTestFinished } from "vitest";
import { addWebhook } from "../../../lib/store/webhooks.js";
import { hang, startStandIn } from "../../stand-ins/server.js";
import { redirectTo } from "../../stand-ins/site.js";
import { allEvents, PRICING, page, useScriptedStack } from "../../support/scripted-stack.js";

const world = useScriptedStack({ TTS_PROVIDER: "none", FETCH_ALLOW_HOSTS: "127.0.0.1" });
const QUESTION = "What does the hosted plan of Tidewatch cost?";
const eventually = (read: () => unknown) => expect.poll(read, { timeout: 30_000, interval: 100 });
const untilAllSent = () =>
  eventually(() => world.stack.database.rows("SELECT FROM webhook_deliveries")).toEqual([]);

async function startReceiver(status = 204) {
  const receiver = await startStandIn((_call, response) => response.writeHead(status).end());
  onTestFinished(receiver.close);
  return receiver;
}

it("signs an ended turn, tries again under one id, and follows no redirect", async () => {
  const [talk, receiver] = [world.talk(), await startReceiver()];
  receiver.failNext(redirectTo("/elsewhere"));
  const { secret, ...created } = await talk.addWebhook(`${receiver.url}/hook?for=ada`);
  expect(await talk.webhooks()).toEqual([created]);
  const turn = await talk.ask(QUESTION);
  await untilAllSent();

  expect(receiver.calls.map(({ path }) => path)).toEqual(["/hook", "/hook"]);
  const [first, { raw, headers }] = receiver.calls;
  expect(headers["webhook-id"]).toBe(first.headers["webhook-id"]);
  expect(new Webhook(secret).verify(raw, headers)).toMatchObject({
    type: "turn.ended",
    data: { ...turn, conversation: talk.name },
  });
  expect(await talk.webhooks()).toMatchObject([{ lastError: null, lastAttemptAt: expect.any(String) }]);
});

it("tells of a cancelled turn and of a watch's news, but not of a quiet run or after its removal", async () => {
  const [talk, receiver] = [world.talk(), await startReceiver()];
  world.results = () => [PRICING];
  await talk.ask(QUESTION);
  const webhook = await talk.addWebhook(receiver.url);
  const watch = await talk.watch({ question: QUESTION, cron: "0 8 1 1 *" });
  const run = async () => allEvents(talk, (await talk.controlWatch(watch.id, "run")).lastRun.turnId);
  await run();
  world.results = () => [page("pricing", PRICING.text.replace("40", "55"))];
  await run();
  world.model.failNext(hang, { times: 2 });
  await talk.cancel((await talk.submit("Why?")).id);
  await untilAllSent();
  await talk.deleteWebhook(webhook.id);
  await talk.cancel((await talk.submit("Why not?")).id);
  await untilAllSent();

  const told = receiver.calls.map(({ body }) => `${body.data.number} ${body.type} ${body.data.status}`);
  expect(told.sort()).toEqual(["3 watch.changed done", "4 turn.ended cancelled"]);
});

it("gives up after a day, on a 410, and on a name that has come to mean a private address", async () => {
  const [talk, down, gone, guarded] = [
    world.talk(),
    await startReceiver(503),
    await startReceiver(410),
    await startReceiver(),
  ];
  const unlisted = guarded.url.replace("127.0.0.1", "localhost");
  await expect(talk.addWebhook(unlisted)).rejects.toMatchObject({
    status: 422,
    message: expect.stringContaining("FETCH_ALLOW_HOSTS"),
  });
  await expect(talk.addWebhook("ftp://localhost/")).rejects.toMatchObject({ status: 400 });

  const { id } = await talk.addWebhook(down.url);
  await talk.addWebhook(gone.url);
  const { database } = world.stack;
  const [{ conversation_id }] = await database.rows("SELECT conversation_id FROM webhooks WHERE id = $1", [
    id,
  ]);
  await addWebhook(database, conversation_id, unlisted);
  await talk.ask(QUESTION);
  await database.rows(
    "UPDATE webhook_deliveries SET created_at = now() - interval '25 hours' WHERE webhook_id = $1",
    [id],
  );
  await untilAllSent();

  expect(await talk.webhooks()).toMatchObject([
    { lastError: expect.stringContaining("answered 503") },
    { lastError: expect.stringContaining("FETCH_ALLOW_HOSTS") },
  ]);
  expect(guarded.calls).toEqual([]);
});

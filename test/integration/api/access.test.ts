import { randomUUID } from "node:crypto";
import { get } from "node:http";
import { describe, expect, it } from "vitest";
import { Soundcheck } from "../../../client/index.js";
import { createToken, revokeToken } from "../../../lib/store/tokens.js";
import { hang } from "../../stand-ins/server.js";
import { useScriptedStack } from "../../support/scripted-stack.js";
import { startStack } from "../../support/stack.js";

const world = useScriptedStack({
  MAX_REQUESTS_PER_MINUTE: "60",
  MAX_OPEN_STREAMS: "1",
  FETCH_ALLOW_HOSTS: "127.0.0.1",
  CORS_ORIGINS: "https://App.example/, http://localhost:5173",
});
const tokenFor = (user: string | null) => createToken(world.stack.database, user);
const clientOf = (token: string) => new Soundcheck({ url: world.stack.url, token });

// fetch does not let a caller choose the Host.
const statusWith = (headers: Record<string, string>) =>
  new Promise((resolve) =>
    get(`${world.stack.url}/v1/users`, { headers }, (reply) => resolve(reply.resume().statusCode)),
  );

describe("with no token ever made", () => {
  it("is open on loopback, and closed to other sites", async () => {
    expect(await statusWith({ origin: world.stack.url })).toBe(200);
    expect(await statusWith({ host: "rebound.example" })).toBe(403);
    expect(await statusWith({ host: "127.0.0.1.rebound.example" })).toBe(403);
    expect(await statusWith({ origin: "http://localhost:1" })).toBe(403);
    expect(await statusWith({ origin: "null" })).toBe(403);
    expect(await statusWith({ "sec-fetch-site": "cross-site", "sec-fetch-dest": "audio" })).toBe(403);
  });

  it("lets the pages of CORS_ORIGINS in, and no others", async () => {
    const url = `${world.stack.url}/v1/users/ada/topics/t/turns`;
    const preflight = (origin: string) =>
      fetch(url, {
        method: "OPTIONS",
        headers: {
          origin,
          "access-control-request-method": "POST",
          "access-control-request-headers": "authorization,idempotency-key",
        },
      });
    expect(Object.fromEntries((await preflight("https://app.example")).headers)).toMatchObject({
      "access-control-allow-origin": "https://app.example",
      "access-control-allow-headers": "authorization,idempotency-key",
    });
    expect((await preflight("https://app.example.org")).headers.has("access-control-allow-origin")).toBe(
      false,
    );

    const missing = await fetch(url, { headers: { origin: "http://localhost:5173" } });
    expect([missing.status, missing.headers.get("access-control-allow-origin")]).toEqual([
      404,
      "http://localhost:5173",
    ]);
    expect(missing.headers.get("access-control-expose-headers")).toContain("retry-after");
    expect(await statusWith({ origin: "https://app.example", host: "rebound.example" })).toBe(403);
  });

  it("refuses to start on any other address", async () => {
    await expect(startStack({ HOST: "192.0.2.1" })).rejects.toThrow("soundcheck token create");
  });
});

describe("with tokens", () => {
  it("turns away every route in openapi.json: with no token, and with another user's", async () => {
    const [own, other] = [await tokenFor("Ada"), await tokenFor("grace")];
    const turn = await clientOf(own).conversation("ada", "secret").ask("Who designed Tidewatch?");
    const values = { user: "ada", topic: "secret", id: turn.id, clip: turn.audio[0].id };
    const { paths } = await (await fetch(`${world.stack.url}/openapi.json`)).json();
    const guarded = Object.keys(paths).filter((path) => path.startsWith("/v1/") || path === "/metrics");
    expect(guarded.length).toBeGreaterThan(20);

    for (const path of guarded) {
      const url = world.stack.url + path.replace(/\{(\w+)\}/g, (_, name) => values[name]);
      for (const method of Object.keys(paths[path])) {
        expect((await fetch(url, { method })).status, `${method} ${path}`).toBe(401);
        if (!path.includes("{user}") && path !== "/metrics") continue;
        const headers = { authorization: `Bearer ${other}` };
        expect((await fetch(url, { method, headers })).status, `${method} ${path}`).toBe(403);
      }
    }
  });

  it("does not reach another user's turn by its id, nor list that user", async () => {
    const [admin, grace] = [clientOf(await tokenFor(null)), clientOf(await tokenFor("grace"))];
    const [turn] = (await admin.conversation("ada", "secret").turns()).turns;
    const mine = grace.conversation("grace", "mine");
    await mine.setDefaults({});

    await expect(mine.turn(turn.id)).rejects.toMatchObject({ status: 404 });
    expect((await grace.users()).users).toEqual([{ name: "grace" }]);
    expect((await admin.users()).users).toHaveLength(2);
  });

  it("stores a token hashed, and stops honouring it once revoked", async () => {
    const token = await tokenFor("ada");
    expect(JSON.stringify(await world.stack.database.rows("SELECT tokens::text FROM tokens"))).not.toContain(
      token,
    );
    expect((await clientOf(token).status()).user).toBe("ada");
    await revokeToken(world.stack.database, token);
    await expect(clientOf(token).status()).rejects.toMatchObject({ status: 401 });
  });

  it("opens a feed by its secret address, which opens nothing else and can be revoked", async () => {
    const talk = clientOf(await tokenFor("ada")).conversation("ada", "secret");
    const url = await talk.shareFeed();
    const episode = /url="([^"]+\.mp3)"/.exec(await (await fetch(url)).text())[1];

    expect((await fetch(episode)).status).toBe(200);
    expect((await fetch(url.replace("feed.xml", `episodes/${randomUUID()}.mp3`))).status).toBe(404);
    await expect(clientOf(url.split("/").at(-2)).status()).rejects.toMatchObject({ status: 401 });
    await talk.revokeFeed();
    expect([(await fetch(url)).status, (await fetch(episode)).status]).toEqual([404, 404]);
  });

  it("closes a user's feed addresses and webhooks with their last token, and nobody else's", async () => {
    const [first, last] = [await tokenFor("Lin"), await tokenFor("lin")];
    const share = async (token: string, user: string) => {
      const talk = clientOf(token).conversation(user, "shared");
      await talk.addWebhook(world.search.url);
      return talk.shareFeed();
    };
    const feeds = [await share(first, "Lin"), await share(await tokenFor("mo"), "mo")];
    const statuses = () => Promise.all(feeds.map(async (url) => (await fetch(url)).status));

    await revokeToken(world.stack.database, first);
    expect(await statuses()).toEqual([200, 200]);
    await revokeToken(world.stack.database, last);
    expect(await statuses()).toEqual([404, 200]);
    expect(await world.stack.database.rows("SELECT FROM webhooks")).toHaveLength(1);
  });

  it.each([
    ["Python 3.11", "Python 31.1", "python-311"],
    ["Budget 1.5M", "Budget 15M", "budget-15m"],
    ["1/12/2026", "11/2/2026", "1122026"],
  ])("never lets the topics %s and %s share a conversation", async (first, second, id) => {
    const client = clientOf(await tokenFor("ada"));
    const [own, other] = [client.conversation("ada", first), client.conversation("ada", second)];
    await own.setDefaults({});

    for (const call of [() => other.submit("Why?"), () => other.turns(), () => other.delete()])
      await expect(call()).rejects.toMatchObject({ status: 409, message: expect.stringContaining(first) });
    for (const same of [` ${first.toUpperCase().replace(" ", "  ")}`, id])
      expect((await client.conversation("ada", same).state()).id).toBe(`ada:${id}`);
  });

  it("never lets two users share a token or conversations", async () => {
    const own = clientOf(await tokenFor("Jo.Ann"));
    await expect(tokenFor("joann")).rejects.toThrow("Jo.Ann");
    await expect(own.topics("Joan.n")).rejects.toMatchObject({ status: 403 });

    await own.conversation("jo.ann", "notes").setDefaults({});
    const other = clientOf(await tokenFor(null)).conversation("JoAnn", "other notes");
    await expect(other.setDefaults({})).rejects.toMatchObject({ status: 409 });
  });

  it("limits each token's requests and streams, apart from the others'", async () => {
    const [busy, calm] = [await tokenFor("ada"), await tokenFor("ada")];
    const replies = await Promise.allSettled(Array.from({ length: 130 }, () => clientOf(busy).status()));
    expect(replies.map(({ reason }) => reason?.status)).toContain(429);

    world.model.failNext(hang);
    const talk = clientOf(calm).conversation("ada", "streams");
    const { id } = await talk.submit("Why?");
    const follow = () =>
      fetch(`${world.stack.url}${talk.path}/turns/${id}/events`, {
        headers: { authorization: `Bearer ${calm}` },
      });
    expect([(await follow()).status, (await follow()).status]).toEqual([200, 429]);
  });
});

import { inspect } from "node:util";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { parseSettings } from "../../../lib/config/settings.js";
import { createSearch } from "../../../worker/providers/search.js";
import { searxngFaults, startSearxng } from "../../stand-ins/searxng.js";
import { hang, resetConnection, sendJson } from "../../stand-ins/server.js";
import { startTavily, tavilyFaults } from "../../stand-ins/tavily.js";
import { startWikipedia, wikipediaFaults } from "../../stand-ins/wikipedia.js";

const page = (url: string, more = {}) => ({ title: "Tower", url, text: "The tower is iron.", ...more });
const PAGES = [page("https://a.example/1"), page("https://news.b.example/2")];

async function setUp(start, results = () => PAGES, env = {}) {
  const server = await start({ results });
  onTestFinished(server.close);
  const provider = await createSearch(parseSettings(env, server.env));
  if (!provider) throw new Error("The stand-in's settings chose no search.");
  const search = (request = {}) =>
    provider.search({
      query: "iron tower",
      language: "en",
      signal: new AbortController().signal,
      ...request,
    });
  return { server, search, info: provider.info };
}

describe.each([
  ["Tavily", startTavily],
  ["SearXNG", startSearxng],
  ["Wikipedia", startWikipedia],
])("%s", (name, start) => {
  test("gives pages best first, and an empty list for no results", async () => {
    expect(await (await setUp(start)).search()).toEqual(PAGES);
    expect(await (await setUp(start, () => [])).search()).toEqual([]);
  });

  test("enforces the domain filters itself", async () => {
    const { search } = await setUp(start);
    expect(await search({ includeDomains: ["b.example"] })).toEqual([PAGES[1]]);
    expect(await search({ excludeDomains: ["b.example"] })).toEqual([PAGES[0]]);
  });

  test("drops other schemes and bounds the text", async () => {
    const long = page("https://a.example/", { text: "iron.".repeat(50_000) });
    const pages = await (await setUp(start, () => [page("javascript:alert(1)"), long])).search();
    expect(pages.map(({ url, text }) => [url, text.length])).toEqual([[long.url, 60_000]]);
  });

  test("fits a long query to the limit, and sends no empty one", async () => {
    const { server, search } = await setUp(start);
    expect(await search({ query: " " })).toEqual([]);
    expect(server.calls).toEqual([]);
    const query = `tower ${Array.from({ length: 500 }, (_, index) => `word${index}`).join(" ")}`;
    expect(await search({ query })).toEqual(PAGES);
  });

  test.each([
    ["a 503", (_call, response) => response.writeHead(503).end("Busy")],
    ["a lost connection", resetConnection],
  ])("%s is a failure worth retrying", async (_name, fault) => {
    const { server, search } = await setUp(start);
    server.failNext(fault);
    await expect(search()).rejects.toMatchObject({
      kind: "unavailable",
      message: expect.stringContaining(name),
    });
    expect(server.calls).toHaveLength(1);
  });

  test("a page that is not the API's is a failure", async () => {
    const { server, search } = await setUp(start);
    server.failNext((_call, response) => response.end("<h1>Sign in to the network</h1>"));
    await expect(search()).rejects.toMatchObject({ name: "ProviderError" });
  });

  test("an abort ends a hang with the signal's reason", async () => {
    const { server, search } = await setUp(start);
    const [controller, reason] = [new AbortController(), new Error("cancelled")];
    server.failNext(() => controller.abort(reason));
    await expect(search({ signal: controller.signal })).rejects.toBe(reason);
  });
});

test.each([
  ["Tavily", startTavily],
  ["SearXNG", startSearxng],
])("%s's dates are kept and its HTML becomes text", async (_name, start) => {
  const found = page("https://a.example/", {
    title: "A &amp; B",
    text: "<b>Iron</b>.",
    publishedAt: "2026-03-03",
  });
  expect(await (await setUp(start, () => [found])).search()).toEqual([
    { ...found, title: "A & B", text: "Iron." },
  ]);
});

describe("Tavily", () => {
  test("is told the filters", async () => {
    const { server, search } = await setUp(startTavily);
    await search({ includeDomains: ["a.example"], excludeDomains: ["b.example"], recency: "week" });
    await search({ recency: "any" });
    expect(server.calls[0].body).toMatchObject({
      include_domains: ["a.example"],
      exclude_domains: ["b.example"],
      time_range: "week",
    });
    expect(server.calls[1].body).not.toHaveProperty("time_range");
  });

  test.each([
    ["rate-limit", tavilyFaults.rateLimit(), "limiting"],
    ["auth", tavilyFaults.wrongKey(), "TAVILY_API_KEY"],
    ["auth", (call, response) => sendJson(response, 403, call.headers.authorization), "[key]"],
    ["quota", tavilyFaults.quota(), "quota"],
    ["quota", tavilyFaults.spendingLimit(), "quota"],
    ["unavailable", tavilyFaults.serverError(), "failed"],
  ])("classifies a bare error as %s", async (kind, fault, words) => {
    const { server, search } = await setUp(startTavily);
    server.failNext(fault);
    const error = await search().catch((thrown) => thrown);
    expect(error).toMatchObject({ kind, message: expect.stringContaining(words) });
    expect(inspect(error)).not.toContain(server.env.TAVILY_API_KEY);
  });

  test("with no key uses the keyless tier, says so, and waits only for a cap that lifts soon", async () => {
    const { server, search, info } = await setUp(startTavily, undefined, { TAVILY_API_KEY: "" });
    expect(await search()).toEqual(PAGES);
    expect(server.calls[0].headers["x-tavily-access-mode"]).toBe("keyless");
    expect(info.detail).toContain("keyless");
    server.failNext(tavilyFaults.keylessLimit(5));
    await expect(search()).rejects.toMatchObject({ kind: "rate-limit", details: { retryAfterMs: 5000 } });
    server.failNext(tavilyFaults.keylessLimit(3600));
    await expect(search()).rejects.toMatchObject({
      kind: "quota",
      message: expect.stringContaining("TAVILY_API_KEY"),
    });
  });
});

describe("SearXNG", () => {
  test.each([
    ["search.formats", searxngFaults.jsonDisabled(), false],
    ["server.limiter", searxngFaults.limiter(), true],
    ["duckduckgo: CAPTCHA", searxngFaults.enginesBlocked(), true],
    ["SEARXNG_URL", (_call, response) => response.writeHead(302, { location: "/elsewhere" }).end(), false],
  ])("a failure names %s after one call", async (words, fault, retryable) => {
    const { server, search } = await setUp(startSearxng);
    server.failNext(fault);
    await expect(search()).rejects.toMatchObject({ retryable, message: expect.stringContaining(words) });
    expect(server.calls).toHaveLength(1);
  });

  test("is told the filters, and a question's words are never commands", async () => {
    const { server, search } = await setUp(startSearxng);
    await search({
      query: "!!g iron :fr tower",
      language: "de",
      recency: "month",
      includeDomains: ["a.example"],
    });
    expect(Object.fromEntries(server.calls[0].query)).toEqual({
      q: "g iron fr tower site:a.example",
      format: "json",
      language: "de",
      time_range: "month",
    });
  });

  test("may live under a path and behind a password, which is never shown", async () => {
    const { server } = await setUp(startSearxng);
    const SEARXNG_URL = `${server.url.replace("//", "//me:s%40cret@")}/searx/`;
    const { search, info } = await setUp(startSearxng, undefined, { SEARXNG_URL });
    expect(await search()).toEqual(PAGES);
    expect(server.calls[0]).toMatchObject({
      path: "/searx/search",
      headers: { authorization: `Basic ${btoa("me:s@cret")}` },
    });
    expect(info.detail).not.toContain("cret");
  });
});

describe("Wikipedia", () => {
  const articles = () =>
    PAGES.map((found) => ({ ...found, text: "An iron tower.\n\n== Lifts ==\nIt has five." }));

  test("is sent keywords, then looser ones when nothing matches", async () => {
    const { server, search } = await setUp(startWikipedia);
    expect(await search({ query: "What is the weight of the iron tower?" })).toEqual(PAGES);
    expect(server.calls.map(({ query }) => query.get("gsrsearch"))).toEqual([
      "weight iron tower",
      "weight OR iron OR tower",
      null,
    ]);
  });

  test("gives the best article whole, or its intro if that call fails", async () => {
    const { server, search } = await setUp(startWikipedia, articles);
    const texts = async () => (await search()).map(({ text }) => text);
    server.failNext(resetConnection, { when: ({ query }) => query.has("pageids") });
    expect(await texts()).toEqual(["An iron tower.", "An iron tower."]);
    expect(await texts()).toEqual(["An iron tower.\n\nLifts\n\nIt has five.", "An iron tower."]);
  });

  test("is asked once for an article that several queries find", async () => {
    const { server, search } = await setUp(startWikipedia, articles);
    await Promise.all([search(), search({ query: "tower" })]);
    expect((await search({ query: "iron" }))[0].text).toContain("Lifts");
    expect(server.calls.filter(({ query }) => query.has("pageids"))).toHaveLength(1);
  });

  test.each([
    [{ WIKIPEDIA_CONTACT: "ops@example.org" }, "(ops@example.org)"],
    [{ PUBLIC_URL: "https://notes.example/" }, "(https://notes.example)"],
  ])("is sent a contact with %o, and the status asks for one only without", async (env, contact) => {
    const { server, search, info } = await setUp(startWikipedia, articles, env);
    await search();
    expect(server.calls[0].headers["user-agent"]).toContain(contact);
    expect(info.hint).not.toContain("WIKIPEDIA_CONTACT");
    expect((await setUp(startWikipedia)).info.hint).toContain("WIKIPEDIA_CONTACT");
  });

  test("gets at most three calls at once", async () => {
    const { server, search } = await setUp(startWikipedia);
    const held = [];
    server.failNext((_call, response) => held.push(response), { times: 3 });
    const searches = Promise.all(Array.from({ length: 6 }, () => search()));
    await vi.waitUntil(() => held.length === 3);
    const releasedAt = performance.now();
    for (const response of held) sendJson(response, 200, {});
    expect(await searches).toEqual(Array(6).fill(PAGES));
    expect(server.calls.filter(({ startedAt }) => startedAt < releasedAt)).toHaveLength(3);
  });

  test.each([
    [wikipediaFaults.rateLimit(7), { kind: "rate-limit", details: { retryAfterMs: 7000 } }],
    [wikipediaFaults.apiError("cirrussearch-too-busy-error", "Too busy."), { kind: "unavailable" }],
    [wikipediaFaults.apiError("badvalue", "Bad value."), { kind: "rejected" }],
    [hang, { kind: "timeout", message: "Wikipedia did not answer within 6 s." }],
  ])("a failure is never an empty list (%#)", async (fault, expected) => {
    const { server, search } = await setUp(startWikipedia);
    server.failNext(fault);
    await expect(search()).rejects.toMatchObject(expected);
  });
});

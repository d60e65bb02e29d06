import { type SearchScript, type SearchStandIn, scriptedPages } from "./search-script.js";
import { type Handler, sendJson, startStandIn } from "./server.js";

const HTML = { "content-type": "text/html" };

/** Handlers for `failNext`. Each is a function that makes one. */
export const searxngFaults = {
  jsonDisabled: (): Handler => (_call, response) => response.writeHead(403, HTML).end("<h1>Forbidden</h1>"),
  limiter: (): Handler => (_call, response) => response.writeHead(429, HTML).end("Too Many Requests"),
  enginesBlocked: (): Handler => (_call, response) =>
    sendJson(response, 200, {
      results: [],
      unresponsive_engines: [
        ["duckduckgo", "CAPTCHA"],
        ["google", "Suspended: access denied"],
      ],
    }),
};

export async function startSearxng(script: SearchScript): Promise<SearchStandIn> {
  const standIn = await startStandIn(async (call, response) => {
    if (!call.path.endsWith("/search")) return response.writeHead(404, HTML).end("<h1>Not found</h1>");
    if (call.query.get("format") !== "json") return response.writeHead(200, HTML).end("<h1>Results</h1>");
    const query = call.query.get("q");
    if (!query) return sendJson(response, 400, { error: "No query" });
    const results = (await scriptedPages(script, call, query)).map((page) => ({
      url: page.url,
      title: page.title,
      content: page.text,
      publishedDate: page.publishedAt ? `${page.publishedAt}T00:00:00` : null,
    }));
    return sendJson(response, 200, { query, results, unresponsive_engines: [] });
  });
  return { ...standIn, env: { SEARCH_PROVIDER: "searxng", SEARXNG_URL: standIn.url } };
}

import type { WebPage } from "../../lib/providers/search/search.js";
import { type SearchScript, type SearchStandIn, scriptedPages } from "./search-script.js";
import { type Call, type Handler, sendJson, startStandIn } from "./server.js";

/** Handlers for `failNext`. Each is a function that makes one. */
export const wikipediaFaults = {
  rateLimit:
    (seconds = 1): Handler =>
    (_call, response) =>
      response.writeHead(429, { "retry-after": String(seconds) }).end("Too many requests"),
  /** MediaWiki reports its own errors with status 200. */
  apiError:
    (code: string, info: string): Handler =>
    (_call, response) =>
      sendJson(response, 200, { error: { code, info } }),
};

/** A page's intro is its text before the first `== Heading ==`. As on Wikipedia, every term must match. */
export async function startWikipedia(script: SearchScript): Promise<SearchStandIn> {
  const known: WebPage[] = [];
  const idOf = (page: WebPage) => known.findIndex(({ url }) => url === page.url) + 1 || known.push(page);
  const find = async (call: Call, search: string) =>
    (await scriptedPages(script, call, search))
      .filter((page) => matches(page, search))
      .slice(0, Number(call.query.get("gsrlimit") ?? 10));

  const standIn = await startStandIn(async (call, response) => {
    if (!call.path.endsWith("/w/api.php")) return response.writeHead(404).end("Not found");
    if (!/^\S+\/\S+ \(.+\)/.test(call.headers["user-agent"] ?? ""))
      return response.writeHead(403).end("Set a user-agent");
    const search = call.query.get("gsrsearch") ?? "";
    if (search.length > 300)
      return wikipediaFaults.apiError("cirrussearch-query-too-long", "Search request is too long.")(
        call,
        response,
      );
    const found = search
      ? await find(call, search)
      : known.filter((page) => idOf(page) === Number(call.query.get("pageids")));
    const pages = found.map((page, index) => ({
      pageid: idOf(page),
      index: index + 1,
      title: page.title,
      fullurl: page.url,
      extract: call.query.has("exintro") ? page.text.split(/\n+==/)[0] : index === 0 ? page.text : undefined,
    }));
    // Pages come in no useful order, and no hits means no `query`.
    return sendJson(response, 200, {
      batchcomplete: true,
      ...(pages.length && { query: { pages: pages.reverse() } }),
    });
  });
  return { ...standIn, env: { SEARCH_PROVIDER: "wikipedia", WIKIPEDIA_BASE_URL: standIn.url } };
}

function matches({ title, text }: WebPage, search: string): boolean {
  const words = `${title} ${text}`.toLowerCase();
  return search
    .split(" OR ")
    .some((terms) => terms.split(" ").every((term) => words.includes(term.toLowerCase())));
}

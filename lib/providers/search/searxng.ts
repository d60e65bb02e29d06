import { z } from "zod";
import { ProviderError } from "../error.js";
import { vendorWords } from "../http-failure.js";
import { getJson, type JsonService } from "./json-service.js";
import { clip, usablePages } from "./pages.js";
import type { Search, SearchRequest, WebPage } from "./search.js";
import { withoutHtml } from "./snippets.js";

const QUERY_CHARACTERS = 400;
const RESULTS = 10;
/** Engines cap the words of a query. Past this many domains, only Soundcheck's own filter applies. */
const MOST_SITES = 8;

const SERVICE: JsonService = {
  provider: "searxng",
  title: "SearXNG",
  setting: "SEARXNG_URL",
  timeoutMs: 15_000,
  advice: {
    403: "Add json to search.formats in SearXNG's settings.yml.",
    429: "On your own instance, set server.limiter to false in SearXNG's settings.yml.",
  },
};

const field = z.string().nullish().catch(null);
const replySchema = z.object({
  results: z.array(z.object({ url: field, title: field, content: field, publishedDate: field })),
  unresponsive_engines: z.array(z.array(z.unknown())).catch([]),
});

export function searxngSearch(baseUrl: string): Search {
  return {
    info: { name: "searxng", detail: `SearXNG at ${new URL(baseUrl).host} searches the web.` },
    async search(request): Promise<WebPage[]> {
      const words = plainWords(request.query);
      if (!words) return [];
      const reply = await getJson(SERVICE, searchUrl(baseUrl, words, request), replySchema, request.signal);
      if (reply.results.length === 0 && reply.unresponsive_engines.length > 0)
        throw blocked(reply.unresponsive_engines);
      const found = reply.results.map(({ title, url, content, publishedDate }) => ({
        title,
        url,
        text: content,
        date: publishedDate,
      }));
      return usablePages(found.map(withoutHtml), request).slice(0, RESULTS);
    },
  };
}

/** To SearXNG, a word that begins with `!`, `:` or `<` is a command, and `!!` redirects to another site. */
function plainWords(query: string): string {
  return clip(query, QUERY_CHARACTERS)
    .replace(/(^|\s)[!:<]+/g, "$1")
    .trim();
}

function searchUrl(
  baseUrl: string,
  words: string,
  { includeDomains = [], language, recency }: SearchRequest,
): URL {
  const url = new URL(baseUrl);
  url.pathname = url.pathname.replace(/(\/search)?\/?$/, "/search");
  const sites = includeDomains.length > MOST_SITES ? [] : includeDomains.map((domain) => `site:${domain}`);
  url.searchParams.set("q", `${words} ${sites.join(" OR ")}`.trim());
  url.searchParams.set("format", "json");
  if (/^[a-z]{2,3}(-[A-Z]{2})?$/.test(language)) url.searchParams.set("language", language);
  if (recency && recency !== "any") url.searchParams.set("time_range", recency);
  return url;
}

function blocked(engines: unknown[][]): ProviderError {
  const reasons = vendorWords(engines.map((engine) => engine.slice(0, 2).join(": ")).join(", "), []);
  return new ProviderError("searxng", "unavailable", `SearXNG's engines did not answer (${reasons}).`);
}

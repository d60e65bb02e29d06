import pLimit from "p-limit";
import { z } from "zod";
import { unlessAborted } from "../../background/abort.js";
import { VERSION } from "../../package.js";
import { keywords } from "../../text/terms.js";
import { ProviderError } from "../error.js";
import { vendorWords } from "../http-failure.js";
import { getJson, type JsonService } from "./json-service.js";
import { type FoundPage, usablePages } from "./pages.js";
import type { Search, SearchRequest, WebPage } from "./search.js";

const QUERY_CHARACTERS = 300;
const RESULTS = 5;
const CALLS_AT_ONCE = 3;
/** A turn's queries mostly lead to one article, which is fetched once. */
const ARTICLE_KEPT_MS = 60_000;
const NO_CONTACT =
  "Set WIKIPEDIA_CONTACT to your email or web address: without one, Wikipedia allows 10 requests a minute.";
const WHOLE_WEB = "Set TAVILY_API_KEY or SEARXNG_URL to search the whole web.";
const EDITIONS = new Map([
  ["nb", "no"],
  ["fil", "tl"],
  ["und", "en"],
]);
const PASSING_ERROR = /ratelimited|maxlag|too-busy|backend|internal/;

const articleSchema = z.object({
  pageid: z.number().optional(),
  index: z.number().default(0),
  title: z.string().optional(),
  fullurl: z.string().optional(),
  extract: z.string().optional(),
  pageprops: z.object({ disambiguation: z.string().optional() }).optional(),
});
type Article = z.infer<typeof articleSchema>;

const replySchema = z.object({
  error: z.object({ code: z.string(), info: z.string().default("") }).optional(),
  query: z.object({ pages: z.array(articleSchema).default([]) }).optional(),
});

type Query = (parameters: Record<string, string>) => Promise<Article[]>;

export function wikipediaSearch({ baseUrl, contact }: { baseUrl?: string; contact?: string }): Search {
  const limit = pLimit(CALLS_AT_ONCE);
  const service: JsonService = {
    provider: "wikipedia",
    title: "Wikipedia",
    setting: "WIKIPEDIA_BASE_URL",
    timeoutMs: 6_000,
    headers: { "user-agent": `Soundcheck/${VERSION} (${contact ?? "npm package soundcheck-agents"})` },
    advice: { 429: contact ? "It is limiting requests." : NO_CONTACT },
  };
  const ask = async (url: URL, signal: AbortSignal): Promise<Article[]> =>
    articlesOf(await limit(() => getJson(service, url, replySchema, signal)));

  const kept = new Map<string, Promise<Article[]>>();
  /** Others may wait for the same answer, so no one caller's signal ends the request. */
  function askOnce(url: URL): Promise<Article[]> {
    const known = kept.get(url.href);
    if (known) return known;
    const asking = ask(url, new AbortController().signal);
    const forget = (): boolean => kept.delete(url.href);
    kept.set(url.href, asking);
    asking.then(() => setTimeout(forget, ARTICLE_KEPT_MS).unref(), forget);
    return asking;
  }

  return {
    concurrency: CALLS_AT_ONCE,
    isScarce: true,
    info: {
      name: "wikipedia",
      detail: "Wikipedia is searched in the question's language. Its text is under CC BY-SA.",
      hint: contact ? WHOLE_WEB : `${WHOLE_WEB} ${NO_CONTACT}`,
    },
    search: (request) =>
      findArticles(request, (parameters) => {
        const { language, signal } = request;
        const url = apiUrl(baseUrl, language);
        url.search = String(
          new URLSearchParams({ action: "query", format: "json", formatversion: "2", ...parameters }),
        );
        return unlessAborted(parameters.pageids ? askOnce(url) : ask(url, signal), signal);
      }),
  };
}

export function apiUrl(baseUrl: string | undefined, language: string): URL {
  const code = /^[a-z]{2,3}(?=-|$)/.exec(language)?.[0] ?? "en";
  const url = new URL(baseUrl ?? `https://${EDITIONS.get(code) ?? code}.wikipedia.org`);
  if (!url.pathname.endsWith("/api.php")) url.pathname = url.pathname.replace(/(\/w)?\/?$/, "/w/api.php");
  return url;
}

async function findArticles(request: SearchRequest, query: Query): Promise<WebPage[]> {
  const terms = termsOf(request);
  if (terms.length === 0) return [];
  let articles = await intros(query, terms.join(" "));
  if (articles.length === 0 && terms.length > 1) articles = await intros(query, terms.join(" OR "));
  const [best, ...others] = articles.filter((article) => usablePages([pageOf(article)], request).length > 0);
  if (!best) return [];
  const extract = (await fullText(query, best)) || best.extract;
  return usablePages([{ ...best, extract }, ...others].map(pageOf), request);
}

/** Every term must match, so a question's other words would only lose results. */
function termsOf({ query, language }: SearchRequest): string[] {
  const terms: string[] = [];
  for (const word of new Set(keywords(query, language))) {
    const isOperator = /^(AND|OR|NOT)$/.test(word);
    if (!isOperator && [...terms, word].join(" OR ").length <= QUERY_CHARACTERS) terms.push(word);
  }
  return terms;
}

async function intros(query: Query, gsrsearch: string): Promise<Article[]> {
  const articles = await query({
    generator: "search",
    gsrsearch,
    gsrlimit: String(RESULTS),
    prop: "extracts|info|pageprops",
    inprop: "url",
    ppprop: "disambiguation",
    exintro: "1",
    explaintext: "1",
  });
  return articles
    .filter(({ pageprops }) => pageprops?.disambiguation === undefined)
    .sort((a, b) => a.index - b.index);
}

/** Wikipedia gives one whole article a request. If that fails, the intro still serves. */
async function fullText(query: Query, { pageid }: Article): Promise<string | undefined> {
  try {
    const articles = await query({ pageids: String(pageid), prop: "extracts", explaintext: "1" });
    return articles.find((article) => article.pageid === pageid)?.extract;
  } catch (error) {
    if (error instanceof ProviderError) return undefined;
    throw error;
  }
}

function articlesOf({ error, query }: z.infer<typeof replySchema>): Article[] {
  if (!error) return query?.pages ?? [];
  const kind = PASSING_ERROR.test(error.code) ? "unavailable" : "rejected";
  throw new ProviderError(
    "wikipedia",
    kind,
    `Wikipedia could not search (${vendorWords(error.info || error.code, [])}).`,
  );
}

/** An extract has a line for each paragraph, and marks a heading as `== History ==`. */
function pageOf({ title, fullurl, extract = "" }: Article): FoundPage {
  const paragraphs = extract.replace(/^(={2,6}) (.{1,200}) \1$/gm, "$2").split("\n");
  return { title, url: fullurl, text: paragraphs.filter((line) => line.trim()).join("\n\n") };
}

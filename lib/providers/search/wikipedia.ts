import pLimit from "p-limit";
import { z } from "zod";
import { unlessAborted } from "../../background/abort.js";
import { keywords } from "../../text/terms.js";
import { ProviderError } from "../error.js";
import { vendorWords } from "../http-failure.js";
import { getJson, type JsonService } from "./json-service.js";
import { type FoundPage, usablePages } from "./pages.js";
import type { Search, SearchRequest, WebPage } from "./search.js";

const QUERY_CHARACTERS = 300;
const RESULTS = 5;
const CALLS_AT_ONCE = 3;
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
    headers: { "user-agent": `Soundcheck/1 (${contact ?? "npm package soundcheck-agents"})` },
    advice: { 429: "It allows more requests when WIKIPEDIA_CONTACT holds your email or web address." },
  };
  return {
    concurrency: CALLS_AT_ONCE,
    info: {
      name: "wikipedia",
      detail: "Wikipedia is searched in the question's language. Its text is under CC BY-SA.",
      hint: "Set TAVILY_API_KEY or SEARXNG_URL to search the whole web.",
    },
    search: (request) =>
      findArticles(request, async (parameters) => {
        const { language, signal } = request;
        const url = apiUrl(baseUrl, language);
        url.search = String(
          new URLSearchParams({ action: "query", format: "json", formatversion: "2", ...parameters }),
        );
        return articlesOf(
          await unlessAborted(
            limit(() => getJson(service, url, replySchema, signal)),
            signal,
          ),
        );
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

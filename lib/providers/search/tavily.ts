import { TavilyKeylessLimitError, tavily } from "@tavily/core";
import { unlessAborted } from "../../background/abort.js";
import type { ProviderInfo } from "../../contract/status.js";
import { type FailureKind, ProviderError } from "../error.js";
import { kindOfStatus, vendorWords } from "../http-failure.js";
import { clip, usablePages } from "./pages.js";
import type { Search, WebPage } from "./search.js";
import { withoutHtml } from "./snippets.js";

const QUERY_CHARACTERS = 400;
const RESULTS = 6;
const TIMEOUT_SECONDS = 15;
/** A keyless cap that lifts later than this is not worth holding a turn for. */
const LONGEST_WAIT_SECONDS = 60;

/** The SDK throws bare errors, with no status or headers, so the words must tell. */
const KINDS: [RegExp, FailureKind][] = [
  [/unauthorized|api key/i, "auth"],
  [/excessive requests|rate limit|too many requests/i, "rate-limit"],
  [/^43[23] |usage limit|pay-as-you-go/i, "quota"],
  [/timed out/i, "timeout"],
  [/too long|too short|invalid|is missing/i, "rejected"],
];

const EXPLANATIONS: Partial<Record<FailureKind, string>> = {
  auth: "Tavily refused the key. Check TAVILY_API_KEY.",
  quota: "Tavily's quota is spent. Raise the limit on the account of TAVILY_API_KEY.",
  "rate-limit": "Tavily is limiting requests.",
  timeout: "Tavily did not answer in time.",
  unavailable: "Tavily failed or could not be reached.",
};

const KEYED: ProviderInfo = { name: "tavily", detail: "Tavily searches the web." };
const KEYLESS: ProviderInfo = {
  name: "tavily",
  detail: "Tavily searches the web on its keyless tier, which is capped.",
  hint: "Set TAVILY_API_KEY to lift the cap.",
};

export function tavilySearch({ apiKey, baseUrl }: { apiKey?: string; baseUrl?: string }): Search {
  const client = tavily({ apiKey, apiBaseURL: baseUrl?.replace(/\/$/, "") });
  return {
    info: apiKey ? KEYED : KEYLESS,
    async search(request): Promise<WebPage[]> {
      const { includeDomains, excludeDomains, recency, signal } = request;
      const query = clip(request.query.trim(), QUERY_CHARACTERS);
      if (!query) return [];
      const timeRange = recency === "any" ? undefined : recency;
      const options = {
        includeDomains,
        excludeDomains,
        timeRange,
        maxResults: RESULTS,
        // The SDK has no name for this, and passes it on as it is.
        include_published_date: true,
        timeout: TIMEOUT_SECONDS,
      };
      signal.throwIfAborted();
      const searching = client.search(query, { ...options, searchDepth: "basic" }).catch((error: Error) => {
        throw error instanceof TavilyKeylessLimitError && !apiKey
          ? keylessFailure(error)
          : failureOf(error, apiKey);
      });
      const { results } = await unlessAborted(searching, signal);
      const found = results.map(({ title, url, content, publishedDate }) => ({
        title,
        url,
        text: content,
        date: publishedDate,
      }));
      return usablePages(found.map(withoutHtml), request);
    },
  };
}

function keylessFailure({ retryAfter }: TavilyKeylessLimitError): ProviderError {
  const message = "Tavily's keyless tier has reached its cap. Set TAVILY_API_KEY, or try again later.";
  return retryAfter !== null && retryAfter <= LONGEST_WAIT_SECONDS
    ? new ProviderError("tavily", "rate-limit", message, { retryAfterMs: retryAfter * 1000 })
    : new ProviderError("tavily", "quota", message);
}

function failureOf(error: Error, apiKey: string | undefined): ProviderError {
  const words = vendorWords(error.message, [apiKey]);
  const kind = kindOf(words);
  return new ProviderError(
    "tavily",
    kind,
    `${EXPLANATIONS[kind] ?? "Tavily rejected the search."} (${words})`,
  );
}

function kindOf(words: string): FailureKind {
  const status = Number(/^(\d{3}) Error:/.exec(words)?.[1]);
  if (status && status !== 432 && status !== 433) return kindOfStatus(status);
  return KINDS.find(([pattern]) => pattern.test(words))?.[1] ?? "unavailable";
}

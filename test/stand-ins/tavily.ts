import { type SearchScript, type SearchStandIn, scriptedPages } from "./search-script.js";
import { type Handler, sendJson, startStandIn } from "./server.js";

function failure(status: number, error: string, headers = {}): Handler {
  return (_call, response) => sendJson(response, status, { detail: { error } }, headers);
}

/** Handlers for `failNext`. Each is a function that makes one. */
export const tavilyFaults = {
  rateLimit: (): Handler =>
    failure(429, "Your request has been blocked due to excessive requests.", { "retry-after": "1" }),
  wrongKey: (): Handler => failure(401, "Unauthorized: missing or invalid API key."),
  quota: (): Handler => failure(432, "This request exceeds your plan's set usage limit."),
  spendingLimit: (): Handler => failure(433, "This request exceeds the pay-as-you-go limit."),
  serverError: (): Handler => failure(500, "Internal Server Error"),
  keylessLimit:
    (seconds: number | null): Handler =>
    (_call, response) =>
      sendJson(response, 429, {
        error: { code: "keyless_cap", message: "Keyless limit reached.", retry_after_seconds: seconds },
      }),
};

/** It ignores the domain filters, so that tests show Soundcheck's own at work. */
export async function startTavily(script: SearchScript): Promise<SearchStandIn> {
  const standIn = await startStandIn(async (call, response) => {
    if (call.path !== "/search") return sendJson(response, 404, { detail: "Not Found" });
    if (!call.headers.authorization && call.headers["x-tavily-access-mode"] !== "keyless")
      return tavilyFaults.wrongKey()(call, response);
    const { query = "", max_results = 5 } = call.body;
    if (query.length > 400) return failure(400, "Query is too long. Max is 400 characters.")(call, response);
    if (!query.trim()) return failure(400, "Query is missing.")(call, response);
    if (max_results > 20) return failure(400, "Invalid max_results.")(call, response);
    const results = (await scriptedPages(script, call, query)).slice(0, max_results).map((page, index) => ({
      title: page.title,
      url: page.url,
      content: page.text,
      score: 1 / (index + 1),
      published_date:
        call.body.include_published_date && page.publishedAt && new Date(page.publishedAt).toUTCString(),
    }));
    return sendJson(response, 200, { query, response_time: 0, request_id: "1", images: [], results });
  });
  const env = {
    SEARCH_PROVIDER: "tavily",
    TAVILY_BASE_URL: standIn.url,
    TAVILY_API_KEY: "tvly-stand-in-key",
  };
  return { ...standIn, env };
}

import type { Settings } from "../../lib/config/settings.js";
import type { Search } from "../../lib/providers/search/search.js";

/** The web search, or null when only documents are to be searched. */
export async function createSearch(settings: Settings): Promise<Search | null> {
  const name = settings.SEARCH_PROVIDER ?? firstConfigured(settings);
  if (name === "tavily") {
    const { tavilySearch } = await import("../../lib/providers/search/tavily.js");
    return tavilySearch({ apiKey: settings.TAVILY_API_KEY, baseUrl: settings.TAVILY_BASE_URL });
  }
  if (name === "searxng" && settings.SEARXNG_URL) {
    const { searxngSearch } = await import("../../lib/providers/search/searxng.js");
    return searxngSearch(settings.SEARXNG_URL);
  }
  if (name === "wikipedia") {
    const { wikipediaSearch } = await import("../../lib/providers/search/wikipedia.js");
    const contact =
      settings.WIKIPEDIA_CONTACT ?? (settings.PUBLIC_URL && new URL(settings.PUBLIC_URL).origin);
    return wikipediaSearch({ baseUrl: settings.WIKIPEDIA_BASE_URL, contact });
  }
  return null;
}

function firstConfigured(settings: Settings): "tavily" | "searxng" | "wikipedia" {
  if (settings.TAVILY_API_KEY) return "tavily";
  return settings.SEARXNG_URL ? "searxng" : "wikipedia";
}

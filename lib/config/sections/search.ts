import { z } from "zod";
import { apiKey, httpUrl, oneOf, type RawSettings } from "../fields.js";

export const searchFields = {
  SEARCH_PROVIDER: oneOf("tavily", "searxng", "wikipedia", "none"),
  TAVILY_API_KEY: apiKey,
  TAVILY_BASE_URL: httpUrl,
  SEARXNG_URL: httpUrl,
  WIKIPEDIA_BASE_URL: httpUrl,
  WIKIPEDIA_CONTACT: z
    .string()
    .regex(/^[ -~]+$/, "must be an email or web address in ASCII")
    .optional(),
};

export function searchProblems(raw: RawSettings): string[] {
  const lacksUrl = raw.SEARCH_PROVIDER?.toLowerCase() === "searxng" && !raw.SEARXNG_URL;
  return lacksUrl ? ["SEARCH_PROVIDER=searxng needs SEARXNG_URL"] : [];
}

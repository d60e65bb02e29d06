import type { SearchOptions, Turn } from "../../client/index.js";

/** The last question's choices carry on, so that a reload never sends a private follow-up to the web. */
export function carriedOptions(turns: Turn[], defaults: SearchOptions = {}): SearchOptions {
  // A watch's runs may fill the whole page of turns that is loaded.
  const last = (turns.findLast(({ askedBy }) => askedBy === "text" || askedBy === "voice") ?? turns.at(-1))
    ?.options;
  // Either may be the newer wish, so the private one wins.
  const scope = defaults.scope === "documents" ? "documents" : (last?.scope ?? defaults.scope);
  return { ...defaults, scope, recency: last?.recency ?? defaults.recency };
}

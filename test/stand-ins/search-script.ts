import { setTimeout as sleep } from "node:timers/promises";
import type { WebPage } from "../../lib/providers/search/search.js";
import type { Call, StandIn } from "./server.js";

export interface SearchScript {
  results: (query: string) => WebPage[] | Promise<WebPage[]>;
  /** 1.2 s a search. */
  latency?: boolean;
}

export type SearchStandIn = StandIn & { env: Record<string, string> };

const SEARCH_MS = 1200;

export async function scriptedPages(script: SearchScript, call: Call, query: string): Promise<WebPage[]> {
  const pages = await script.results(query);
  if (script.latency) await sleep(Math.max(0, call.startedAt + SEARCH_MS - performance.now()));
  return pages;
}

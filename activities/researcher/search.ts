import { cancellationSignal } from "@temporalio/activity";
import type { OpenTurn } from "../../lib/conversation/messages.js";
import type { SearchRequest, WebPage } from "../../lib/providers/search/search.js";
import type { Sql } from "../../lib/store/database.js";
import { storedResults } from "../../lib/store/turns/calls.js";
import type { Dependencies } from "../dependencies.js";
import { finalFailure } from "../steps/failures.js";
import { callKey, payOnce } from "../steps/paid-calls.js";

export interface SearchOutcome {
  query: string;
  pages: number;
  failure: string | null;
}

export interface SearchActivities {
  /** Returns how many pages it found. They stay in Postgres, out of the workflow's history. */
  searchWeb(task: { turn: OpenTurn; query: string; language: string }): Promise<number>;
}

export function searchActivities(dependencies: Dependencies): SearchActivities {
  return {
    async searchWeb({ turn, query, language }) {
      const { scope, ...filters } = turn.options;
      return (await searchOnce(dependencies, turn.id, query, { ...filters, query, language })).length;
    },
  };
}

/** `name` tells this search from the turn's others. */
export function searchOnce(
  dependencies: Dependencies,
  turnId: string,
  name: string,
  request: Omit<SearchRequest, "signal">,
): Promise<WebPage[]> {
  const { search } = dependencies;
  if (!search) throw finalFailure("This worker has SEARCH_PROVIDER=none.", "NoProvider");
  return payOnce(dependencies, { turnId, key: callKey("search", name) }, async () => ({
    value: await search.search({ ...request, signal: cancellationSignal() }),
    usage: { searches: 1 },
  }));
}

export function allFailed(searches: readonly SearchOutcome[]): boolean {
  return searches.length > 0 && searches.every(({ failure }) => failure);
}

/** What each of these searches found, in their order. */
export async function foundPages(sql: Sql, turnId: string, searches: SearchOutcome[]): Promise<WebPage[][]> {
  const keys = searches.map(({ query }) => callKey("search", query));
  const results = await storedResults<WebPage[]>(sql, turnId, keys);
  return keys.map((key) => results.get(key) ?? []).filter((pages) => pages.length > 0);
}

import { cancellationSignal } from "@temporalio/activity";
import type { OpenTurn } from "../../lib/conversation/messages.js";
import type { WebPage } from "../../lib/providers/search/search.js";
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
      const { search } = dependencies;
      if (!search) throw finalFailure("This worker has SEARCH_PROVIDER=none.", "NoProvider");
      const { scope, ...filters } = turn.options;
      const call = { turnId: turn.id, key: callKey("search", query) };
      const pages = await payOnce(dependencies, call, async () => ({
        value: await search.search({ ...filters, query, language, signal: cancellationSignal() }),
        usage: { searches: 1 },
      }));
      return pages.length;
    },
  };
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

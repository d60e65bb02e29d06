import { CancellationScope, condition, isCancellation } from "@temporalio/workflow";
import type { SearchOutcome } from "../activities/researcher/search.js";
import type { OpenTurn } from "../lib/conversation/messages.js";
import { reasonOf } from "./failures.js";
import { step } from "./steps.js";

/** Once one search has answered, this is how long the others may keep the listener waiting. */
const GRACE = "10s";
const TOO_SLOW = "It took too long.";

/** A search that is under way. A failed one is reported as such; it does not fail the turn. */
export interface Searching {
  query: string;
  outcome: Promise<SearchOutcome>;
  cancel(): void;
}

export function beginSearch(turn: OpenTurn, query: string, language: string): Searching {
  const scope = new CancellationScope();
  const outcome = scope
    .run(() => step(query).searchWeb({ turn, query, language }))
    .then(
      (pages) => ({ query, pages, failure: null }),
      (error) => ({ query, pages: 0, failure: isCancellation(error) ? TOO_SLOW : reasonOf(error) }),
    );
  return { query, outcome, cancel: () => scope.cancel() };
}

/** Runs every query at once, but for one that has `begun`. */
export async function searchAll(
  turn: OpenTurn,
  planned: string[],
  language: string,
  { isRevision = false, begun }: { isRevision?: boolean; begun?: Searching } = {},
): Promise<SearchOutcome[]> {
  const queries = turn.searchesSparingly ? planned.slice(0, isRevision ? 1 : 2) : planned;
  if (queries.length === 0) return [];
  const searches = queries.map((query) =>
    query === begun?.query ? begun : beginSearch(turn, query, language),
  );
  const ended: SearchOutcome[] = [];
  const outcomes = Promise.all(
    searches.map(async ({ outcome }) => {
      ended.push(await outcome);
      return outcome;
    }),
  );
  const allEnded = (): boolean => ended.length === searches.length;
  await condition(() => allEnded() || ended.some(({ failure }) => !failure));
  if (!allEnded() && !(await condition(allEnded, GRACE))) for (const search of searches) search.cancel();
  return outcomes;
}

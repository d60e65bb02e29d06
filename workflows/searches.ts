import { CancellationScope, condition, isCancellation } from "@temporalio/workflow";
import type { SearchOutcome } from "../activities/researcher/search.js";
import type { OpenTurn } from "../lib/conversation/messages.js";
import { reasonOf } from "./failures.js";
import { step } from "./steps.js";

/** Once one search has answered, this is how long the others may keep the listener waiting. */
const GRACE = "10s";
const TOO_SLOW = "It took too long.";

/** Runs every query at once. A failed one is reported as such; it does not fail the others. */
export async function searchAll(
  turn: OpenTurn,
  planned: string[],
  language: string,
  isRevision = false,
): Promise<SearchOutcome[]> {
  const queries = turn.searchesSparingly ? planned.slice(0, isRevision ? 1 : 2) : planned;
  if (queries.length === 0) return [];
  const outcomes = new Map<string, SearchOutcome>();
  const stragglers = new CancellationScope();
  const searches = stragglers.run(() =>
    Promise.all(queries.map(async (query) => outcomes.set(query, await search(turn, query, language)))),
  );
  const allEnded = (): boolean => outcomes.size === queries.length;
  await condition(() => allEnded() || [...outcomes.values()].some(({ failure }) => !failure));
  if (!allEnded() && !(await condition(allEnded, GRACE))) stragglers.cancel();
  await searches;
  return queries.flatMap((query) => outcomes.get(query) ?? []);
}

async function search(turn: OpenTurn, query: string, language: string): Promise<SearchOutcome> {
  try {
    const pages = await step(query).searchWeb({ turn, query, language });
    return { query, pages, failure: null };
  } catch (error) {
    return { query, pages: 0, failure: isCancellation(error) ? TOO_SLOW : reasonOf(error) };
  }
}

import type { Validation } from "./validation.js";

/** How a question will be researched. */
export interface Plan {
  /** The question as it would be asked with no conversation before it. */
  standalone: string;
  queries: string[];
  language: string;
  /** Whether it asks what the conversation found earlier. */
  recall: boolean;
}

export const MOST_QUERIES = 4;
const MOST_REVISION_QUERIES = 3;

/** The first of each query that differs in more than case, spacing and end punctuation. */
export function distinctQueries(queries: readonly string[]): string[] {
  const byForm = new Map<string, string>();
  for (const query of queries.map((text) => text.replace(/\s+/g, " ").trim())) {
    const form = query.toLowerCase().replace(/[?？.。!]$/, "");
    if (form && !byForm.has(form)) byForm.set(form, query);
  }
  return [...byForm.values()];
}

/** What to search for after a weak round: its gaps, then the claims that lacked support. */
export function revisionQueries({ gaps, claims }: Validation, searched: readonly string[]): string[] {
  const doubted = claims.filter(({ verdict }) => verdict !== "supported");
  const wanted = [...gaps, ...doubted].map(({ text }) => text);
  const earlier = distinctQueries(searched);
  return distinctQueries([...earlier, ...wanted]).slice(
    earlier.length,
    earlier.length + MOST_REVISION_QUERIES,
  );
}

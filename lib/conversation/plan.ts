import type { Validation } from "../contract/validation.js";

/** How a question will be researched. */
export interface Plan {
  /** The question as it would be asked with no conversation before it. */
  standalone: string;
  queries: string[];
  /** More ways to put it, which rank passages but are not searched for on the web. */
  wordings?: string[];
  /** The questions before it, latest first, where no model has worked them into it. */
  context?: string[];
  language: string;
  /** Whether it asks what the conversation found earlier. */
  recall: boolean;
  /** Set if it needs no search: `rework` wants the last answer in another form, and the rest get a reply. */
  kind?: "rework" | "thanks" | "doubts" | "unclear";
  /** For an unclear question. */
  questionBack?: string;
}

export const LONGEST_QUERY = 400;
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

/** What to search for after weak rounds: the last one's gaps and doubted claims, if not yet searched for. */
export function revisionQueries(validations: readonly Validation[], question: string): string[] {
  let searched = distinctQueries([question]);
  let next: string[] = [];
  for (const { gaps, claims } of validations) {
    const wanted = [...gaps, ...claims.filter(({ verdict }) => verdict !== "supported")].map(
      ({ text }) => text,
    );
    next = distinctQueries([...searched, ...wanted]).slice(
      searched.length,
      searched.length + MOST_REVISION_QUERIES,
    );
    searched = [...searched, ...next];
  }
  // A contradicted claim goes back even when there is nothing new to search for.
  return next.length === 0 && hasContradiction(validations.at(-1)) ? searched.slice(0, 1) : next;
}

export function hasContradiction(validation: Validation | null | undefined): boolean {
  return validation?.claims.some(({ verdict }) => verdict === "contradicted") ?? false;
}

/** The plan that only searches for the question as it stands. */
export function asSearch(standalone: string, language: string): Plan {
  return { standalone, queries: [standalone], language, recall: false };
}

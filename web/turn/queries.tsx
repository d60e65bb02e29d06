import "./queries.css";
import type { VNode } from "preact";
import { Icon } from "../ui/icon.js";

export function Queries({ queries, open }: { queries: string[]; open: boolean }): VNode {
  const distinct = [...new Set(queries)];
  return (
    <details class="queries" open={open}>
      <summary>
        <Icon name="search" />
        {distinct.length === 1 ? "1 search" : `${distinct.length} searches`}
        <Icon name="expand" />
      </summary>
      <ul aria-label="Searched for">
        {distinct.map((query) => (
          <li key={query}>
            <bdi>{query}</bdi>
          </li>
        ))}
      </ul>
    </details>
  );
}

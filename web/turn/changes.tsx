import "./changes.css";
import type { VNode } from "preact";
import type { Changes } from "../../client/index.js";

/** What a watch's run found to differ from what the conversation knew. */
export function ChangeList({ changes: { added, changed, contradicted } }: { changes: Changes }): VNode {
  const rows = [
    ...contradicted.map((change) => ({ kind: "Now contradicted", ...change })),
    ...changed.map((change) => ({ kind: "Changed", ...change })),
    ...added.map((after) => ({ kind: "New", before: null, after })),
  ];
  if (rows.length === 0) return <p class="changes">Nothing has changed.</p>;
  return (
    <ul class="changes" aria-label="What changed">
      {rows.map(({ kind, before, after }) => (
        <li key={`${kind} ${before} ${after}`}>
          <span class="label">{kind}</span>
          {before && (
            <del dir="auto">
              <span class="visually-hidden">Was: </span>
              {before}
            </del>
          )}
          <ins dir="auto">{after}</ins>
        </li>
      ))}
    </ul>
  );
}

import "./source-list.css";
import type { VNode } from "preact";
import type { Source } from "../../client/index.js";
import type { OnFocus } from "../state/inspection.js";
import { placeOf } from "../text/sources.js";
import { Icon } from "../ui/icon.js";

const CARDS = 3;

export function SourceList({ sources, onFocus }: { sources: Source[]; onFocus: OnFocus }): VNode {
  const firstHidden = sources[CARDS];
  return (
    <ul class="source-list" aria-label="Sources">
      {sources.slice(0, CARDS).map((source) => (
        <li key={source.n}>
          <button type="button" class="source-card" onClick={() => onFocus({ n: source.n })}>
            <span class="source-number">{source.n}</span>
            <span class="source-title" dir="auto" title={source.title}>
              {source.title}
            </span>
            <Icon name={source.kind} />
            <bdi class="source-place">{placeOf(source)}</bdi>
          </button>
        </li>
      ))}
      {firstHidden && (
        <li class="source-rest">
          <button type="button" class="source-card" onClick={() => onFocus({ n: firstHidden.n })}>
            {sources.length - CARDS} more
          </button>
        </li>
      )}
    </ul>
  );
}

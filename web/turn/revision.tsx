import "./changes.css";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { type LiveTurn, scoredRounds, shownDraft } from "../state/live-turn.js";
import { type Correction, correctionsOf } from "../text/corrections.js";

const MOST_CORRECTIONS = 5;

/** Says that the answer on show is a revision and, once it is whole, what it changed. */
export function Revision({ live }: { live: LiveTurn }): VNode | null {
  const [shown, first] = [shownDraft(live), scoredRounds(live)[0]];
  const revised = shown && first && shown.round > first.round ? shown : null;
  const [before, after] = [first?.answer, revised?.validation && revised.answer];
  const corrections = useMemo(() => (before && after ? correctionsOf(before, after) : []), [before, after]);
  if (!revised || before === after) return null;
  return (
    <div class="changes">
      <h3 class="label">{after ? "Revised after the check" : "Revising after the check"}</h3>
      {corrections.length > 0 && (
        <ul aria-label="What the revision changed">
          {corrections.slice(0, MOST_CORRECTIONS).map((correction) => (
            <Corrected key={correction.before} {...correction} />
          ))}
        </ul>
      )}
      {corrections.length > MOST_CORRECTIONS && (
        <p class="hint">And {corrections.length - MOST_CORRECTIONS} more.</p>
      )}
      {after && corrections.length === 0 && <p class="hint">The first draft scored {first?.score}.</p>}
    </div>
  );
}

function Corrected({ edits }: Correction): VNode {
  return (
    <li class="corrected" dir="auto">
      {edits.map(({ text, change }) => {
        if (!change) return text;
        return change === "removed" ? (
          <del key={text} class="contradicted">
            <span class="visually-hidden">was </span>
            {text}
          </del>
        ) : (
          <ins key={text} class="supported">
            <span class="visually-hidden"> now </span>
            {text}
          </ins>
        );
      })}
    </li>
  );
}

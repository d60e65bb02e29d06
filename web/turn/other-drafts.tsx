import type { VNode } from "preact";
import type { ScoredRound } from "../state/live-turn.js";
import { Icon } from "../ui/icon.js";
import { Prose } from "./prose.js";

/** Rounds that were checked and set aside. Their sources are not kept, so their citations lead nowhere. */
export function OtherDrafts({ rounds }: { rounds: ScoredRound[] }): VNode {
  return (
    <>
      {rounds.map(({ round, score, answer }) => (
        <details key={round} class="other-draft">
          <summary>
            Draft {round} scored {score} and was set aside
            <Icon name="expand" />
          </summary>
          <p class="hint">Its claims are not marked, and some may be wrong.</p>
          <Prose markdown={answer} claims={[]} sources={[]} onFocus={() => {}} />
        </details>
      ))}
    </>
  );
}

import "./evidence-sheet.css";
import type { VNode } from "preact";
import type { Claim, Source } from "../../client/index.js";
import { VERDICT_NAMES } from "../text/words.js";
import { Button } from "../ui/button.js";
import { Dialog } from "../ui/dialog.js";
import { Passage } from "./passage.js";
import { ClaimNote, VerdictMark } from "./verdict.js";

/** What the visitor chose to look into: a source by its number, a claim, or both. */
export interface Focus {
  n: number | null;
  claim?: Claim;
}

export type OnFocus = (focus: Focus) => void;

interface Props {
  focus: Focus;
  sources: Source[];
  onFocus: OnFocus;
  onClose(): void;
}

export function EvidenceSheet({ focus: { n, claim }, sources, onFocus, onClose }: Props): VNode {
  const index = sources.findIndex((source) => source.n === n);
  const [previous, source, next] = [sources[index - 1], sources[index], sources[index + 1]];
  const turnTo = (other?: Source): void => other && onFocus({ n: other.n, claim });
  return (
    <Dialog title="Evidence" edge="end" onClose={onClose}>
      {claim && <JudgedClaim claim={claim} />}
      {source && <Passage source={source} claim={claim} />}
      {source && sources.length > 1 && (
        <div class="evidence-pager">
          <Button
            icon="back"
            label="Previous source"
            unavailable={!previous}
            onClick={() => turnTo(previous)}
          />
          <span aria-live="polite">
            Source {index + 1} of {sources.length}
          </span>
          <Button icon="forward" label="Next source" unavailable={!next} onClick={() => turnTo(next)} />
        </div>
      )}
    </Dialog>
  );
}

function JudgedClaim({ claim }: { claim: Claim }): VNode {
  return (
    <div class={`judged-claim ${claim.verdict}`}>
      <p class="judged-verdict">
        <VerdictMark verdict={claim.verdict} />
        {VERDICT_NAMES[claim.verdict]}
        {claim.source !== null && ` by source ${claim.source}`}
      </p>
      <p class="judged-text" dir="auto">
        {claim.text}
      </p>
      <ClaimNote claim={claim} />
    </div>
  );
}

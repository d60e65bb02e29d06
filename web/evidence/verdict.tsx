import "./verdict.css";
import type { VNode } from "preact";
import type { Claim, Verdict } from "../../client/index.js";
import type { OnFocus } from "../state/inspection.js";
import { doubtOf, VERDICT_NAMES } from "../text/words.js";
import { Icon } from "../ui/icon.js";

/** Each verdict has its own shape and sign as well as its colour. */
export function VerdictMark({ verdict }: { verdict: Verdict }): VNode {
  return (
    <span class={`verdict-mark ${verdict}`}>
      <Icon name={verdict} />
    </span>
  );
}

export function VerdictButton({
  id,
  claim,
  onFocus,
}: {
  id?: string;
  claim: Claim;
  onFocus: OnFocus;
}): VNode {
  const name = `${VERDICT_NAMES[claim.verdict]}: show the evidence`;
  return (
    <button
      type="button"
      id={id}
      class="verdict-button"
      aria-label={name}
      title={doubtOf(claim) ?? name}
      onClick={() => onFocus({ n: claim.source, claim })}
    >
      <VerdictMark verdict={claim.verdict} />
    </button>
  );
}

const NO_SUPPORT = "No passage that was found says this. It may still be true.";

export function ClaimNote({ claim }: { claim: Claim }): VNode | null {
  const note = claim.note ?? (claim.verdict === "unsupported" ? NO_SUPPORT : null);
  return note ? (
    <p class="claim-note" dir="auto">
      {note}
    </p>
  ) : null;
}

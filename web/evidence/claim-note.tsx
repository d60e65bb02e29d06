import type { VNode } from "preact";
import type { Claim } from "../../client/index.js";

const NO_SUPPORT = "No passage that was found says this. It may still be true.";

export function ClaimNote({ claim }: { claim: Claim }): VNode | null {
  const note = claim.note ?? (claim.verdict === "unsupported" ? NO_SUPPORT : null);
  return note ? (
    <p class="claim-note" dir="auto">
      {note}
    </p>
  ) : null;
}

import "./verdict.css";
import type { VNode } from "preact";
import type { Verdict } from "../../client/index.js";
import { Icon } from "../ui/icon.js";

/** Each verdict has its own shape and sign as well as its colour. */
export function VerdictMark({ verdict }: { verdict: Verdict }): VNode {
  return (
    <span class={`verdict-mark ${verdict}`}>
      <Icon name={verdict} />
    </span>
  );
}

import "./check.css";
import type { ComponentChildren, VNode } from "preact";
import type { Claim, Source, Validation, Verdict } from "../../client/index.js";
import type { OnFocus } from "../state/inspection.js";
import { threshold } from "../state/session.js";
import { count, dotted } from "../text/format.js";
import { outcomeOf, tallyOf } from "../text/words.js";
import { ClaimList } from "./claim-list.js";
import { ScoreMeter } from "./score-meter.js";
import { VerdictMark } from "./verdict.js";

interface Evidence {
  sources: Source[];
  onFocus: OnFocus;
}

/** The validator's finding on one draft. */
export function Check({ validation, ...evidence }: Evidence & { validation: Validation }): VNode {
  const { claims, invalidCitations, score, assessment } = validation;
  const removed = invalidCitations > 0 && `${count(invalidCitations, "false citation")} removed`;
  return (
    <CheckCard
      {...outcomeOf(validation)}
      tally={dotted(tallyOf(claims), removed)}
      claims={claims}
      {...evidence}
    >
      <ScoreMeter score={score} threshold={threshold.value} />
      <p class="check-assessment" dir="auto">
        {assessment}
      </p>
    </CheckCard>
  );
}

interface CardProps extends Evidence {
  title: string;
  tone: Verdict;
  tally: string;
  claims: Claim[];
  children?: ComponentChildren;
}

/** An outcome, and under it the claims one by one. */
export function CheckCard({ title, tone, tally, children, ...list }: CardProps): VNode {
  return (
    <div class={`check ${tone}`}>
      <div class="check-head">
        <VerdictMark verdict={tone} />
        <div class="check-title">
          <h3>{title}</h3>
          <p>{tally}</p>
        </div>
        {children}
      </div>
      <ClaimList {...list} />
    </div>
  );
}

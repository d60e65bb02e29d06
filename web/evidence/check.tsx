import "./check.css";
import type { VNode } from "preact";
import type { Source, Validation } from "../../client/index.js";
import { threshold } from "../state/session.js";
import { count, dotted } from "../text/format.js";
import { outcomeOf, VERDICTS_BY_CONCERN } from "../text/words.js";
import { ClaimList } from "./claim-list.js";
import type { OnFocus } from "./evidence-sheet.js";
import { ScoreMeter } from "./score-meter.js";
import { VerdictMark } from "./verdict.js";

interface Props {
  validation: Validation;
  sources: Source[];
  onFocus: OnFocus;
}

/** The validator's finding on one draft, claim by claim. */
export function Check({ validation, sources, onFocus }: Props): VNode {
  const { title, tone } = outcomeOf(validation);
  return (
    <div class={`check ${tone}`}>
      <div class="check-head">
        <VerdictMark verdict={tone} />
        <div class="check-title">
          <h3>{title}</h3>
          <p>{tallyOf(validation)}</p>
        </div>
        <ScoreMeter score={validation.score} threshold={threshold.value} />
        <p class="check-assessment" dir="auto">
          {validation.assessment}
        </p>
      </div>
      <ClaimList claims={validation.claims} sources={sources} onFocus={onFocus} />
    </div>
  );
}

function tallyOf({ claims, invalidCitations }: Validation): string {
  const verdicts = VERDICTS_BY_CONCERN.map((wanted) => {
    const { length } = claims.filter(({ verdict }) => verdict === wanted);
    return length > 0 && `${length} ${wanted}`;
  });
  const removed = invalidCitations > 0 && `${count(invalidCitations, "false citation")} removed`;
  return dotted(...verdicts, removed) || "No claim to check";
}

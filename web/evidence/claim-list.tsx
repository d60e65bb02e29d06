import "./claim-list.css";
import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import type { Claim, Source, Verdict } from "../../client/index.js";
import type { OnFocus } from "../state/inspection.js";
import { dotted } from "../text/format.js";
import { highlightsIn, quotesOf } from "../text/quotes.js";
import { VERDICT_NAMES, VERDICTS_BY_CONCERN, wordsOf } from "../text/words.js";
import { Button } from "../ui/button.js";
import { Icon } from "../ui/icon.js";
import { Origin, PassageText } from "./passage.js";
import { ClaimNote, VerdictMark } from "./verdict.js";
import { Working } from "./working.js";

const FIRST_CLAIMS = 4;
const CONTEXT_CHARACTERS = 140;
const ORIGIN_NAMES = { answer: null, keyFacts: "key fact", spoken: "said aloud" };

interface Props {
  claims: Claim[];
  sources: Source[];
  onFocus: OnFocus;
}

/** The claims that need attention come first, and the very first shows its evidence unasked. */
export function ClaimList({ claims, sources, onFocus }: Props): VNode {
  const [showsAll, setShowsAll] = useState(false);
  const group = useId();
  const judged = (wanted: Verdict): Claim[] => claims.filter(({ verdict }) => verdict === wanted);
  const ordered = VERDICTS_BY_CONCERN.flatMap(judged);
  const first = Math.max(FIRST_CLAIMS, judged("contradicted").length);
  return (
    <div class="claim-list">
      {ordered.slice(0, showsAll ? undefined : first).map((claim, index) => (
        <details key={claims.indexOf(claim)} class={`claim ${claim.verdict}`} name={group} open={index === 0}>
          <ClaimSummary claim={claim} />
          <ClaimEvidence claim={claim} sources={sources} onFocus={onFocus} />
        </details>
      ))}
      {claims.length > first && (
        <Button expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer claims" : `Show all ${claims.length} claims`}
        </Button>
      )}
    </div>
  );
}

function ClaimSummary({ claim }: { claim: Claim }): VNode {
  return (
    <summary>
      <VerdictMark verdict={claim.verdict} />
      <span class="claim-text" dir="auto">
        {wordsOf(claim)}
      </span>
      <span class="claim-verdict">
        {dotted(VERDICT_NAMES[claim.verdict], ORIGIN_NAMES[claim.origin ?? "answer"])}
      </span>
      <Icon name="expand" />
    </summary>
  );
}

function ClaimEvidence({ claim, sources, onFocus }: { claim: Claim } & Omit<Props, "claims">): VNode {
  const quoted = sources.filter(({ n }) => quotesOf(claim).some(({ source }) => source === n));
  return (
    <div class="claim-evidence">
      <ClaimNote claim={claim} />
      <Working claim={claim} sources={sources} onFocus={onFocus} />
      {quoted.map((source) => (
        <figure key={source.n} class="passage">
          <PassageText
            source={source}
            highlights={highlightsIn(source, claim)}
            context={CONTEXT_CHARACTERS}
          />
          <Origin source={source}>
            <Button onClick={() => onFocus({ n: source.n, claim })}>
              {source.page ? "See it on the page" : "Whole passage"}
            </Button>
          </Origin>
        </figure>
      ))}
    </div>
  );
}

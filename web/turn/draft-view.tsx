import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Claim, Validation } from "../../client/index.js";
import { Check } from "../evidence/check.js";
import { EvidenceSheet, type Focus } from "../evidence/evidence-sheet.js";
import { SourceList } from "../evidence/source-list.js";
import type { Draft } from "../state/live-turn.js";
import { Prose } from "./prose.js";

/** Sources, then the answer, then its check. */
export function DraftView({ draft }: { draft: Draft }): VNode {
  const { sources, answer, keyFacts, validation } = draft;
  const [focus, setFocus] = useState<Focus | null>(null);
  const evidence = { sources, onFocus: setFocus };
  // The same arrays each time, so that a turn is not parsed again while a later one streams.
  const [inAnswer, inKeyFacts] = useMemo(
    () => [claimsOf(validation, "answer"), claimsOf(validation, "keyFacts")],
    [validation],
  );
  return (
    <>
      {sources.length > 0 && <SourceList {...evidence} />}
      {answer && (
        <div class="answer">
          <Prose markdown={answer} claims={inAnswer} {...evidence} />
        </div>
      )}
      {keyFacts.length > 0 && (
        <div class="key-facts">
          <h3 class="label">Key facts</h3>
          <Prose
            markdown={keyFacts.map((fact) => `- ${fact}`).join("\n")}
            claims={inKeyFacts}
            {...evidence}
          />
        </div>
      )}
      {validation && !validation.nothingToCheck && <Check validation={validation} {...evidence} />}
      {focus && <EvidenceSheet focus={focus} onClose={() => setFocus(null)} {...evidence} />}
    </>
  );
}

function claimsOf(validation: Validation | null, part: Claim["origin"]): Claim[] {
  return validation?.claims.filter(({ origin = "answer" }) => origin === part) ?? [];
}

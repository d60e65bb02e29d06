import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Check } from "../evidence/check.js";
import { SourceList } from "../evidence/source-list.js";
import type { OnFocus } from "../state/inspection.js";
import type { Draft, LiveTurn } from "../state/live-turn.js";
import type { Workspace } from "../state/workspace.js";
import { Prose } from "./prose.js";
import { Revision } from "./revision.js";

interface Props {
  draft: Draft;
  live: LiveTurn;
  workspace: Workspace;
}

/** Sources, then the answer, then its check. */
export function DraftView({ draft, live, workspace }: Props): VNode {
  const { round, sources, answer, keyFacts, validation } = draft;
  const onFocus: OnFocus = (focus) =>
    workspace.inspect({ ...focus, sources, draft: { turnId: live.turn.id, round } });
  const evidence = { sources, onFocus };
  // A sentence is checked once, wherever it stands first, so each part is given every claim.
  const claims = useMemo(() => validation?.claims ?? [], [validation]);
  return (
    <>
      {sources.length > 0 && <SourceList {...evidence} />}
      <Revision live={live} />
      {answer && (
        <div class="answer">
          <Prose markdown={answer} claims={claims} {...evidence} />
        </div>
      )}
      {keyFacts.length > 0 && (
        <div class="key-facts">
          <h3 class="label">Key facts</h3>
          <Prose markdown={keyFacts.map((fact) => `- ${fact}`).join("\n")} claims={claims} {...evidence} />
        </div>
      )}
      {validation && !validation.nothingToCheck && <Check validation={validation} {...evidence} />}
    </>
  );
}

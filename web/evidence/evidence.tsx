import "./evidence.css";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Claim, Source } from "../../client/index.js";
import type { Inspection, OnFocus } from "../state/inspection.js";
import { isRevising, shownDraft } from "../state/live-turn.js";
import type { Workspace } from "../state/workspace.js";
import { highlightsIn } from "../text/quotes.js";
import { VERDICT_NAMES, wordsOf } from "../text/words.js";
import { Revision } from "../turn/revision.js";
import { Button } from "../ui/button.js";
import { Dialog } from "../ui/dialog.js";
import { Notice } from "../ui/notice.js";
import { Origin, PassageText } from "./passage.js";
import { PdfView } from "./pdf-view.js";
import { ClaimNote, VerdictMark } from "./verdict.js";
import { Working } from "./working.js";

interface Props {
  inspection: Inspection;
  workspace: Workspace;
}

/** The evidence beside the answer where both fit, and as a sheet over it where they do not. */
export function Evidence({ isBeside, ...props }: Props & { isBeside: boolean }): VNode {
  const close = (): void => props.workspace.inspect(null);
  return isBeside ? (
    <Panel {...props} onClose={close} />
  ) : (
    <Dialog title="Evidence" edge="end" onClose={close}>
      <Content {...props} />
    </Dialog>
  );
}

/** It takes the focus and gives it back, as a dialog would, but leaves the answer within reach. */
function Panel({ onClose, ...props }: Props & { onClose(): void }): VNode {
  const panel = useRef<HTMLElement>(null);
  const opener = useRef<HTMLElement | null>(null);
  useLayoutEffect(() => {
    if (panel.current?.contains(document.activeElement)) return;
    opener.current = document.activeElement as HTMLElement | null;
    opener.current?.scrollIntoView({ block: "nearest" });
    panel.current?.focus({ preventScroll: true });
  }, [props.inspection]);
  const close = (): void => {
    opener.current?.focus({ preventScroll: true });
    onClose();
  };
  return (
    <aside
      ref={panel}
      class="side evidence-panel"
      aria-label="Evidence"
      tabIndex={-1}
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      <div class="dialog-head">
        <h2>Evidence</h2>
        <Button icon="close" label="Close" onClick={close} />
      </div>
      <Content {...props} />
    </aside>
  );
}

function Content({ inspection, workspace }: Props): VNode {
  const { n, claim, sources } = inspection;
  const onFocus: OnFocus = (focus) => workspace.inspect({ ...inspection, input: undefined, ...focus });
  const index = sources.findIndex((source) => source.n === n);
  const [previous, source, next] = [sources[index - 1], sources[index], sources[index + 1]];
  const turnTo = (other?: Source): void => other && onFocus({ n: other.n });
  return (
    <div class="evidence">
      <Superseded inspection={inspection} workspace={workspace} />
      {claim && <JudgedClaim claim={claim} sources={sources} onFocus={onFocus} />}
      {source && <SourceView source={source} inspection={inspection} workspace={workspace} />}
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
    </div>
  );
}

/** A sheet hides the answer, so what becomes of its draft is told here too. */
function Superseded({ inspection: { draft }, workspace }: Props): VNode | null {
  const live = workspace.thread.turns.value.find(({ turn }) => turn.id === draft?.turnId);
  if (!live || !draft) return null;
  const shown = shownDraft(live)?.round ?? draft.round;
  if (shown > draft.round) return <Revision live={live} />;
  if (shown < draft.round) return <Notice tone="warning" text="This is from a draft that was set aside." />;
  return isRevising(live) && draft.round < live.round ? (
    <Notice tone="warning" text="The researcher is revising this answer." />
  ) : null;
}

function JudgedClaim({ claim, ...evidence }: { claim: Claim; sources: Source[]; onFocus: OnFocus }): VNode {
  return (
    <div class={`judged-claim ${claim.verdict}`}>
      <p class="judged-verdict">
        <VerdictMark verdict={claim.verdict} />
        {VERDICT_NAMES[claim.verdict]}
        {claim.source !== null && ` by source ${claim.source}`}
      </p>
      <p class="judged-text" dir="auto">
        {wordsOf(claim)}
      </p>
      <ClaimNote claim={claim} />
      <Working claim={claim} {...evidence} />
    </div>
  );
}

/** A PDF shows its page, and the text that was read from it on request. Any other source shows its text. */
function SourceView({ source, inspection: { claim, input }, workspace }: Props & { source: Source }): VNode {
  const [wantsText, setWantsText] = useState(false);
  const highlights = highlightsIn(source, claim, input);
  const file = workspace.documents.all.value.find(({ id }) => id === source.documentId);
  const pdf = file?.fileType === "application/pdf" && source.page ? file : null;
  const otherView = wantsText ? "Show the page" : "Show as text";
  const figure = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    figure.current?.querySelector(".passage-text :is(mark, .quoted)")?.scrollIntoView({ block: "nearest" });
  }, [source, claim, input, wantsText]);
  return (
    <figure ref={figure} class={`passage ${highlights.quotes.length > 0 ? claim?.verdict : "researcher"}`}>
      <Origin source={source}>
        {pdf && (
          <Button icon="transcript" label={otherView} onClick={() => setWantsText(!wantsText)}>
            <span class="wide-only">{otherView}</span>
          </Button>
        )}
      </Origin>
      {pdf && !wantsText ? (
        <PdfView client={workspace.client} file={pdf} source={source} highlights={highlights} />
      ) : (
        <PassageText source={source} highlights={highlights} />
      )}
    </figure>
  );
}

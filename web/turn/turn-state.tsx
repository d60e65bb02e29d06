import type { VNode } from "preact";
import { isRevising, isRunning, type LiveTurn } from "../state/live-turn.js";
import type { Workspace } from "../state/workspace.js";
import { count, dotted } from "../text/format.js";
import { Button } from "../ui/button.js";
import { Failure, Notice } from "../ui/notice.js";
import { useAction } from "../ui/use-action.js";
import { Progress } from "./progress.js";

/** What is happening to a turn or went wrong with it, and what can be done about that. */
export function TurnState({ live, workspace }: { live: LiveTurn; workspace: Workspace }): VNode {
  const { turn, progress } = live;
  const { busy, error, run } = useAction();
  const retry = turn.question && (
    <Button icon="retry" look="outlined" unavailable={busy} onClick={() => run(() => workspace.retry(turn))}>
      Ask again
    </Button>
  );
  return (
    <>
      {isRunning(live) && (
        <Progress message={dotted(isRevising(live) && "Revising", progress ?? "Waiting to start…")}>
          <Button icon="stop" unavailable={busy} onClick={() => run(() => workspace.cancel(turn))}>
            Cancel
          </Button>
        </Progress>
      )}
      {turn.status === "failed" && (
        <Notice tone="error" text={turn.error ?? "This question could not be answered."}>
          {retry}
        </Notice>
      )}
      {turn.status === "cancelled" && (
        <Notice tone="neutral" text="Cancelled.">
          {retry}
        </Notice>
      )}
      {turn.warnings.map((warning) => (
        <Notice key={warning} tone="warning" text={warning} />
      ))}
      {turn.status === "done" && turn.missingClips > 0 && (
        <Notice tone="warning" text={`${count(turn.missingClips, "sentence")} could not be spoken.`}>
          <Button
            icon="sound"
            look="outlined"
            unavailable={busy}
            onClick={() => run(() => workspace.respeak(turn))}
          >
            Speak again
          </Button>
        </Notice>
      )}
      <Failure error={error} />
    </>
  );
}

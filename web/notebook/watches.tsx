import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Watch } from "../../client/index.js";
import type { Workspace } from "../state/workspace.js";
import { dotted, formatMoment } from "../text/format.js";
import { Button } from "../ui/button.js";
import { Icon } from "../ui/icon.js";
import { Failure } from "../ui/notice.js";
import { useAction } from "../ui/use-action.js";
import { Section } from "./section.js";
import { WatchDialog } from "./watch-dialog.js";

const OUTCOMES = {
  running: "Running now",
  changed: "Last run found news",
  unchanged: "Last run found no change",
  failed: "Last run failed",
};

export function Watches({ workspace }: { workspace: Workspace }): VNode {
  const [adding, setAdding] = useState(false);
  const watches = workspace.watches.value;
  return (
    <Section
      title="Watches"
      action={<Button icon="add" label="Watch a question" onClick={() => setAdding(true)} />}
    >
      {watches.length === 0 && (
        <p class="hint">Ask a question again on a schedule, and hear only what changed.</p>
      )}
      <ul class="items">
        {watches.map((watch) => (
          <WatchItem key={watch.id} watch={watch} workspace={workspace} />
        ))}
      </ul>
      {adding && <WatchDialog workspace={workspace} onClose={() => setAdding(false)} />}
    </Section>
  );
}

function WatchItem({ watch, workspace }: { watch: Watch; workspace: Workspace }): VNode {
  const { id, question, every, cron, timeZone, paused, nextRunAt, lastRun } = watch;
  const { client } = workspace;
  const { busy, error, run } = useAction();
  const change = (request: Promise<unknown>): Promise<void> =>
    run(() => request.then(() => workspace.refreshWatches()));
  const next = paused ? "Paused" : nextRunAt && `Next ${formatMoment(nextRunAt)}`;
  return (
    <li class="item">
      <Icon name="clock" />
      <div>
        <p class="clamped" dir="auto" title={question}>
          {question}
        </p>
        <p class="hint">
          {dotted(
            every ? `Every ${every}` : `${cron} (${timeZone})`,
            next,
            lastRun && OUTCOMES[lastRun.outcome],
          )}
        </p>
        <div class="item-actions">
          <Button unavailable={busy} onClick={() => change(client.controlWatch(id, "run"))}>
            Run now
          </Button>
          <Button
            unavailable={busy}
            onClick={() => change(client.controlWatch(id, paused ? "resume" : "pause"))}
          >
            {paused ? "Resume" : "Pause"}
          </Button>
        </div>
        <Failure error={error} />
      </div>
      <Button
        icon="trash"
        label={`Stop watching ${question}`}
        unavailable={busy}
        onClick={() => change(client.deleteWatch(id))}
      />
    </li>
  );
}

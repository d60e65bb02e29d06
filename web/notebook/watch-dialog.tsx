import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Workspace } from "../state/workspace.js";
import { FormDialog } from "../ui/form-dialog.js";

const INTERVALS = { "1h": "Every hour", "6h": "Every six hours", "1d": "Every day", "7d": "Every week" };
const CRON = "cron";

export function WatchDialog({ workspace, onClose }: { workspace: Workspace; onClose(): void }): VNode {
  const [every, setEvery] = useState("1d");
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const lastQuestion = workspace.thread.turns.peek().at(-1)?.turn.question;

  const start = async (field: (name: string) => string): Promise<void> => {
    const schedule = every === CRON ? { cron: field("cron"), timeZone } : { every };
    const request = { question: field("question"), ...schedule };
    await workspace.client.watch({ ...request, ...(await workspace.settledOptions()) });
    await workspace.refreshWatches();
  };
  return (
    <FormDialog title="Watch a question" action="Start watching" onSubmit={start} onClose={onClose}>
      <p class="muted">It is asked again on a schedule, and you hear only what changed.</p>
      <label class="field">
        Question
        <input name="question" dir="auto" autocomplete="off" defaultValue={lastQuestion} required />
      </label>
      <label class="field">
        How often
        <select value={every} onChange={(event) => setEvery(event.currentTarget.value)}>
          {Object.entries({ ...INTERVALS, [CRON]: "On a cron schedule" }).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {every === CRON && (
        <label class="field">
          Cron schedule, in {timeZone}
          <input name="cron" placeholder="0 8 * * 1-5" autocomplete="off" required />
        </label>
      )}
    </FormDialog>
  );
}

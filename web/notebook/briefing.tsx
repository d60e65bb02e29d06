import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { LIMITS } from "../../lib/contract/limits.js";
import type { Workspace } from "../state/workspace.js";
import { count } from "../text/format.js";
import { Button } from "../ui/button.js";
import { FormDialog } from "../ui/form-dialog.js";
import { Section } from "./section.js";

const MINUTES = [1, 2, 5, 10, LIMITS.briefingMinutes];

export function Briefing({ workspace }: { workspace: Workspace }): VNode {
  const [isOpen, setOpen] = useState(false);
  const [length, setLength] = useState(5);
  const start = (field: (name: string) => string): Promise<void> =>
    workspace.brief({ focus: field("focus") || undefined, minutes: length });
  return (
    <Section
      title="Briefing"
      action={<Button icon="add" label="Make a briefing" onClick={() => setOpen(true)} />}
    >
      <p class="hint">Hear the two voices talk through this topic, with every fact checked.</p>
      {isOpen && (
        <FormDialog title="Make a briefing" action="Begin" onSubmit={start} onClose={() => setOpen(false)}>
          <p class="muted">
            It draws on this topic's files and validated answers, and plays while it is made.
          </p>
          <label class="field">
            Focus, if not the whole topic
            <input name="focus" dir="auto" autocomplete="off" maxLength={LIMITS.focusCharacters} />
          </label>
          <label class="field">
            Length
            <select value={length} onChange={(event) => setLength(Number(event.currentTarget.value))}>
              {MINUTES.map((minutes) => (
                <option key={minutes} value={minutes}>
                  {count(minutes, "minute")}
                </option>
              ))}
            </select>
          </label>
        </FormDialog>
      )}
    </Section>
  );
}

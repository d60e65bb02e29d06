import "./outline.css";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { Turn } from "../../client/index.js";
import { LIMITS } from "../../lib/contract/limits.js";
import type { Outline } from "../../lib/contract/requests.js";
import type { LiveTurn } from "../state/live-turn.js";
import { storedSignal } from "../state/stored.js";
import type { Workspace } from "../state/workspace.js";
import { Button } from "../ui/button.js";
import { Icon } from "../ui/icon.js";
import { Failure } from "../ui/notice.js";
import { useAction } from "../ui/use-action.js";

type Row = Outline[number] & { id: number };

const STATES = {
  waiting: { icon: "clock", name: "Waiting" },
  begun: { icon: "search", name: "Researching…" },
  done: { icon: "supported", name: "Done" },
  failed: { icon: "alert", name: "Failed" },
} as const;

/** Edits by turn, kept through a reload and a change of topic. */
const edited = storedSignal<Record<string, Row[]>>("outlines", {}, "sessionStorage");

/** A waiting report's sections, to reword, reorder, add to and approve. */
export function OutlineEditor({ turn, workspace }: { turn: Turn; workspace: Workspace }): VNode {
  const { busy, error, run } = useAction();
  const form = useRef<HTMLFormElement>(null);
  const rows = edited.value[turn.id] ?? (turn.outline ?? []).map((section, id) => ({ ...section, id }));

  /** Moving a row takes it out of the page for a moment, so the focus is given back. */
  const setRows = (next: Row[], focus = (): Element | null | undefined => null): void => {
    edited.value = { ...edited.value, [turn.id]: next };
    requestAnimationFrame(() => (focus() as HTMLElement | null)?.focus());
  };
  const moveUp = (index: number): void => {
    const pressed = document.activeElement;
    setRows(rows.toSpliced(index - 1, 2, ...rows.slice(index - 1, index + 1).reverse()), () => pressed);
  };
  const add = (): void => {
    const id = Math.max(...rows.map((row) => row.id)) + 1;
    setRows([...rows, { id, title: "", question: "" }], () =>
      form.current?.querySelector("li:last-child input"),
    );
  };
  const approve = (event: Event): void => {
    event.preventDefault();
    const outline = rows.map(({ title, question }) => ({ title, question }));
    void run(() => workspace.client.approvePlan(turn.id, { outline }));
  };
  return (
    <form ref={form} class="outline" aria-label="Outline" onSubmit={approve}>
      <div>
        <h3>Does this outline cover it?</h3>
        <p class="hint">
          Each section is researched and checked by itself. Later questions wait for the report.
        </p>
      </div>
      <ol>
        {rows.map((row, index) => (
          <li key={row.id}>
            <span class="source-number">{index + 1}</span>
            <Fields row={row} number={index + 1} onChange={(next) => setRows(rows.with(index, next))} />
            <div class="outline-tools">
              <Button
                icon="send"
                label={`Move section ${index + 1} up`}
                unavailable={index === 0}
                onClick={() => moveUp(index)}
              />
              <Button
                icon="trash"
                label={`Remove section ${index + 1}`}
                unavailable={rows.length === 1}
                onClick={() => setRows(rows.toSpliced(index, 1))}
              />
            </div>
          </li>
        ))}
      </ol>
      <Failure error={error} />
      <div class="dialog-actions">
        <Button icon="add" unavailable={rows.length >= LIMITS.reportSections} onClick={add}>
          Add a section
        </Button>
        <span class="spacer" />
        <Button unavailable={busy} onClick={() => run(() => workspace.cancel(turn))}>
          Cancel
        </Button>
        <Button type="submit" look="primary" unavailable={busy}>
          Write the report
        </Button>
      </div>
    </form>
  );
}

function Fields({ row, number, onChange }: { row: Row; number: number; onChange(row: Row): void }): VNode {
  return (
    <div class="outline-fields">
      <input
        aria-label={`Title of section ${number}`}
        placeholder="Title"
        dir="auto"
        required
        value={row.title}
        onInput={(event) => onChange({ ...row, title: event.currentTarget.value })}
        // Enter would begin the report with the outline half edited.
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      <textarea
        aria-label={`Question of section ${number}`}
        placeholder="The question that it answers"
        dir="auto"
        required
        value={row.question}
        onInput={(event) => onChange({ ...row, question: event.currentTarget.value })}
      />
    </div>
  );
}

export function SectionProgress({ live: { turn, sections } }: { live: LiveTurn }): VNode {
  return (
    <ol class="sections" aria-label="Sections">
      {turn.outline?.map(({ title }, index) => {
        const state = sections[index + 1] ?? "waiting";
        return (
          <li key={index}>
            <Icon name={STATES[state].icon} />
            <bdi>{title}</bdi>
            <span class="hint">{STATES[state].name}</span>
          </li>
        );
      })}
    </ol>
  );
}

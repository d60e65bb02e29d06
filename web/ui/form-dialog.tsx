import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Button } from "./button.js";
import { Dialog } from "./dialog.js";
import { Failure } from "./notice.js";
import { useAction } from "./use-action.js";

interface Props {
  title: string;
  /** The words on the button that submits. */
  action: string;
  destructive?: boolean;
  /** The dialog closes when this succeeds, and shows the reason when it fails. */
  onSubmit(field: (name: string) => string): unknown;
  onClose(): void;
  children: ComponentChildren;
}

export function FormDialog({ title, action, destructive, onSubmit, onClose, children }: Props): VNode {
  const { busy, error, run } = useAction();
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector("input")?.focus(), []);

  const submit = (event: Event): void => {
    event.preventDefault();
    const values = new FormData(form.current ?? undefined);
    void run(async () => {
      await onSubmit((name) => String(values.get(name) ?? "").trim());
      onClose();
    });
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form ref={form} class="stack" onSubmit={submit}>
        {children}
        <Failure error={error} />
        <div class="dialog-actions">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" look={destructive ? "danger" : "primary"} unavailable={busy}>
            {action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

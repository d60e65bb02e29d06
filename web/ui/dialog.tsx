import "./dialog.css";
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./button.js";

interface Props {
  title: string;
  /** The edge that it slides in from. Without one it stands in the middle. */
  edge?: "start" | "end";
  onClose(): void;
  children: ComponentChildren;
}

/** Open for as long as it is rendered. The browser traps the focus, gives it back, and handles Escape. */
export function Dialog({ title, edge, onClose, children }: Props): VNode {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // The content fills the dialog, so a click on the element itself is a click on its backdrop.
    dialog?.addEventListener("click", ({ target }) => {
      if (target === dialog && !getSelection()?.toString()) dialog.close();
    });
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={ref} class={`dialog ${edge ?? "middle"}`} aria-labelledby={titleId} onClose={onClose}>
      <div class="dialog-content">
        <div class="dialog-head">
          <h2 id={titleId}>{title}</h2>
          <Button icon="close" label="Close" onClick={onClose} />
        </div>
        {children}
      </div>
    </dialog>
  );
}

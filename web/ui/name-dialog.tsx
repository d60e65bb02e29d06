import type { ComponentChildren, VNode } from "preact";
import { nameProblem } from "../../lib/contract/names.js";
import { FormDialog } from "./form-dialog.js";

interface Props {
  title: string;
  label: string;
  action: string;
  onName(name: string): unknown;
  onClose(): void;
  children?: ComponentChildren;
}

/** Asks for the name of a user or a topic, and accepts only one that the server would. */
export function NameDialog({ label, onName, children, ...dialog }: Props): VNode {
  const submit = (name: string): unknown => {
    const problem = nameProblem(name);
    if (problem) throw new Error(`That name ${problem}.`);
    return onName(name);
  };
  return (
    <FormDialog {...dialog} onSubmit={(field) => submit(field("name"))}>
      {children}
      <label class="field">
        {label}
        <input name="name" dir="auto" autocomplete="off" required />
      </label>
    </FormDialog>
  );
}

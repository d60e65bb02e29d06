import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { addFiles } from "../state/open.js";
import { Button } from "./button.js";
import type { IconName } from "./icon.js";

interface Props {
  icon: IconName;
  label: string;
  /** Takes one file, which is otherwise added to the topic with any others chosen. */
  onFile?(file: File): unknown;
}

export function FileButton({ icon, label, onFile }: Props): VNode {
  const picker = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(currentTarget.files ?? [])];
    if (!onFile) addFiles(files);
    else if (files[0]) onFile(files[0]);
    // Otherwise the same file could not be chosen twice.
    currentTarget.value = "";
  };
  return (
    <>
      <Button icon={icon} label={label} onClick={() => picker.current?.click()} />
      <input ref={picker} type="file" multiple={!onFile} hidden onChange={take} />
    </>
  );
}

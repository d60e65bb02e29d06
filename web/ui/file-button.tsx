import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { addFiles } from "../state/open.js";
import { Button } from "./button.js";
import type { IconName } from "./icon.js";

export function FileButton({ icon, label }: { icon: IconName; label: string }): VNode {
  const picker = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    addFiles([...(currentTarget.files ?? [])]);
    // Otherwise the same file could not be chosen twice.
    currentTarget.value = "";
  };
  return (
    <>
      <Button icon={icon} label={label} onClick={() => picker.current?.click()} />
      <input ref={picker} type="file" multiple hidden onChange={take} />
    </>
  );
}

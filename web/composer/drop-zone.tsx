import "./drop-zone.css";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { addFiles } from "../state/open.js";
import { Icon } from "../ui/icon.js";

/** The whole window takes files. */
export function DropZone(): VNode | null {
  // Entering a child fires before its parent is left, so the count reaches zero only at the window's edge.
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const listening = new AbortController();
    const on = (
      type: "dragenter" | "dragover" | "dragleave" | "drop",
      handle?: (files: File[]) => void,
    ): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle?.([...event.dataTransfer.files]);
      };
      window.addEventListener(type, listener, { signal: listening.signal });
    };
    on("dragenter", () => setDepth((entered) => entered + 1));
    on("dragleave", () => setDepth((entered) => Math.max(0, entered - 1)));
    on("dragover");
    on("drop", (files) => {
      setDepth(0);
      addFiles(files);
    });
    return () => listening.abort();
  }, []);

  return depth > 0 ? (
    <div class="drop-zone">
      <Icon name="document" />
      Drop files to ask about them
    </div>
  ) : null;
}

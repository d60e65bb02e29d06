import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "./button.js";

const CONFIRMATION_MS = 2_000;

/** Absent over plain HTTP, where browsers have no clipboard to offer. */
export function CopyButton({ text }: { text(): string }): VNode | null {
  const [outcome, setOutcome] = useState<"Copied" | "Not copied" | null>(null);
  useEffect(() => {
    const timer = outcome ? setTimeout(() => setOutcome(null), CONFIRMATION_MS) : undefined;
    return () => clearTimeout(timer);
  }, [outcome]);
  if (!window.isSecureContext) return null;

  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(text()).then(
      () => setOutcome("Copied"),
      () => setOutcome("Not copied"),
    );
  return (
    <Button icon={outcome === "Copied" ? "supported" : "copy"} onClick={copy}>
      <span aria-live="polite">{outcome ?? "Copy"}</span>
    </Button>
  );
}

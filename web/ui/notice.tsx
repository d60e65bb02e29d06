import "./notice.css";
import type { ComponentChildren, VNode } from "preact";
import { Icon } from "./icon.js";

interface Props {
  tone: "error" | "warning" | "neutral";
  text: string;
  /** Whether screen readers are told at once: for what has just happened, not for history. */
  urgent?: boolean;
  /** Buttons for what can be done about it. */
  children?: ComponentChildren;
}

export function Notice({ tone, text, urgent, children }: Props): VNode {
  return (
    <div class={`notice ${tone}`} role={urgent ? "alert" : undefined}>
      <Icon name={tone === "neutral" ? "stop" : "alert"} />
      <p dir="auto">{text}</p>
      {children}
    </div>
  );
}

export function Failure({ error }: { error: string | null }): VNode | null {
  return error ? <Notice tone="error" text={error} urgent /> : null;
}

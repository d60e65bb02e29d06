import "./progress.css";
import type { ComponentChildren, VNode } from "preact";

export function Progress({ message, children }: { message: string; children?: ComponentChildren }): VNode {
  return (
    <div class="progress">
      <span class="levels" aria-hidden="true">
        <i />
        <i />
        <i />
        <i />
      </span>
      <p dir="auto">{message}</p>
      {children}
    </div>
  );
}

import type { ComponentChildren, VNode } from "preact";

interface Props {
  title: string;
  action?: VNode;
  children: ComponentChildren;
}

export function Section({ title, action, children }: Props): VNode {
  return (
    <section class="notebook-section">
      <div class="notebook-head">
        <h2 class="label">{title}</h2>
        {action}
      </div>
      {children}
    </section>
  );
}

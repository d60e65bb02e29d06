import type { ComponentChildren, VNode } from "preact";

const HEADLINE_CHARACTERS = 140;

interface Props {
  /** Empty for a recording that has not been heard yet. */
  text: string;
  caption: string;
  children?: ComponentChildren;
}

export function Question({ text, caption, children }: Props): VNode {
  return (
    <header class="question">
      <h2 dir="auto" class={text.length > HEADLINE_CHARACTERS ? "long" : undefined}>
        {text || "A spoken question"}
      </h2>
      <div class="question-caption">
        <p class="label">{caption}</p>
        {children}
      </div>
    </header>
  );
}

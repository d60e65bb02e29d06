import type { VNode } from "preact";

const HEADLINE_CHARACTERS = 140;

/** `text` is empty for a recording that has not been heard yet. */
export function Question({ text, caption }: { text: string; caption: string }): VNode {
  return (
    <hgroup class="question">
      <p class="label">{caption}</p>
      <h2 dir="auto" class={text.length > HEADLINE_CHARACTERS ? "long" : undefined}>
        {text || "A spoken question"}
      </h2>
    </hgroup>
  );
}

import type { RefObject, VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";

/** Safari ends a composition before its Enter arrives, and marks that key with this code alone. */
const COMPOSING_KEY_CODE = 229;

interface Props {
  box: RefObject<HTMLTextAreaElement | null>;
  text: string;
  placeholder: string;
  onText(text: string): void;
}

/** Grows with its text. Enter sends, except with Shift or while an input method is composing. */
export function QuestionBox({ box, text, placeholder, onText }: Props): VNode {
  useLayoutEffect(() => {
    if (!box.current) return;
    box.current.style.height = "auto";
    box.current.style.height = `${box.current.scrollHeight}px`;
  }, [box, text]);

  const sendOnEnter = (event: KeyboardEvent): void => {
    const isComposing = event.isComposing || event.keyCode === COMPOSING_KEY_CODE;
    if (event.key !== "Enter" || event.shiftKey || isComposing) return;
    event.preventDefault();
    box.current?.form?.requestSubmit();
  };
  return (
    <textarea
      ref={box}
      id="question"
      rows={1}
      dir="auto"
      enterkeyhint="send"
      aria-label="Your question"
      placeholder={placeholder}
      value={text}
      onInput={(event) => onText(event.currentTarget.value)}
      onKeyDown={sendOnEnter}
    />
  );
}

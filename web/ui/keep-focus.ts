const CONTROLS = "a[href], button, summary, input, select, textarea";

/**
 * Many controls go away once they have done their job, and the browser then drops the keyboard's focus.
 * This passes it to the first control from that place on, which is usually the one that took its place.
 */
export function keepFocus(): void {
  let focused: Node | null = null;
  let usesKeyboard = false;
  const setUsesKeyboard = (uses: boolean) => (): void => {
    usesKeyboard = uses;
  };
  window.addEventListener("keydown", setUsesKeyboard(true), true);
  window.addEventListener("pointerdown", setUsesKeyboard(false), true);
  window.addEventListener("focusin", () => {
    focused = document.activeElement;
  });

  new MutationObserver((changes) => {
    if (!usesKeyboard || focused?.isConnected || document.activeElement !== document.body) return;
    const removal = changes.find(({ removedNodes }) =>
      [...removedNodes].some((node) => node.contains(focused)),
    );
    if (removal) controlAfter(removal)?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}

function controlAfter({ target, previousSibling }: MutationRecord): HTMLElement | undefined {
  const reach = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const controls = [...reach.querySelectorAll<HTMLElement>(CONTROLS)].filter((each) =>
    each.checkVisibility(),
  );
  const before = previousSibling?.isConnected ? previousSibling : null;
  const follows = (control: Node): boolean =>
    Boolean((before ?? target).compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING) &&
    !before?.contains(control);
  return controls.find(follows) ?? controls.at(-1);
}

import type { VNode } from "preact";
import { storedSignal } from "../state/stored.js";
import { Button } from "../ui/button.js";

const NEXT_THEME = { system: "light", light: "dark", dark: "system" } as const;

const theme = storedSignal<keyof typeof NEXT_THEME>("theme", "system");
theme.subscribe((name) => document.documentElement.setAttribute("data-theme", name));

export function ThemeButton(): VNode {
  const next = NEXT_THEME[theme.value];
  const change = (): void => {
    theme.value = next;
  };
  return <Button icon="theme" label={`Theme: ${theme.value}. Change to ${next}`} onClick={change} />;
}

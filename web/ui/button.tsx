import "./button.css";
import type { ComponentChildren, VNode } from "preact";
import { Icon, type IconName } from "./icon.js";

interface Props {
  icon?: IconName;
  /** The name of a button that shows only its icon. */
  label?: string;
  look?: "quiet" | "outlined" | "primary" | "danger";
  type?: "button" | "submit";
  /** Ignores presses but, unlike `disabled`, keeps the keyboard's focus. */
  unavailable?: boolean;
  expanded?: boolean;
  /** For a button that is on or off. */
  pressed?: boolean;
  onClick?: () => unknown;
  children?: ComponentChildren;
}

export function Button(props: Props): VNode {
  const { icon, label, look = "quiet", type = "button", unavailable, expanded, pressed } = props;
  const { onClick, children } = props;
  return (
    <button
      type={type}
      class={`button ${look} ${children ? "" : "round"}`}
      title={label}
      aria-label={label}
      aria-disabled={unavailable}
      aria-expanded={expanded}
      aria-pressed={pressed}
      onClick={(event) => (unavailable ? event.preventDefault() : onClick?.())}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

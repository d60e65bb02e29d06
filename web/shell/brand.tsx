import type { VNode } from "preact";
import logo from "../logo.svg";

export function Brand(): VNode {
  return (
    <span class="brand">
      <img src={logo} alt="" />
      Soundcheck
    </span>
  );
}

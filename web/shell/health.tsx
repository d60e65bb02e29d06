import type { VNode } from "preact";
import { workspace } from "../state/open.js";
import { reachable, status, statusProblem } from "../state/session.js";
import { Notice } from "../ui/notice.js";

/** Says why nothing is moving, when that is so. */
export function Health(): VNode | null {
  const trouble = currentTrouble();
  return trouble ? <Notice tone="warning" text={trouble} urgent /> : null;
}

function currentTrouble(): string | null {
  if (!reachable.value) return "The connection is lost. The page will catch up when it is back.";
  if (statusProblem.value) return statusProblem.value;
  if (status.value?.workers === 0) return "No worker is running. Questions will wait until one starts.";
  const state = workspace.value?.state.value;
  return state?.health === "stuck" ? (state.healthDetail ?? "This conversation's workflow is stuck.") : null;
}

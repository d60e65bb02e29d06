import "./follow-ups.css";
import type { VNode } from "preact";
import type { Gap } from "../../client/index.js";
import type { Workspace } from "../state/workspace.js";
import { Icon } from "../ui/icon.js";

export function FollowUps({ gaps, workspace }: { gaps: Gap[]; workspace: Workspace }): VNode {
  return (
    <ul class="follow-ups">
      {gaps.map(({ id, text }) => (
        <li key={id}>
          <button type="button" onClick={() => workspace.ask(text)}>
            <span dir="auto">{text}</span>
            <Icon name="add" />
          </button>
        </li>
      ))}
    </ul>
  );
}

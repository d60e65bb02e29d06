import "./steps.css";
import type { VNode } from "preact";
import type { Turn } from "../../client/index.js";
import type { Step } from "../../lib/contract/turn.js";
import { dotted } from "../text/format.js";
import { Icon, type IconName } from "../ui/icon.js";

const KINDS: Record<Step["kind"], { icon: IconName; verb: string; one: string; many: string }> = {
  search: { icon: "search", verb: "Search", one: "search", many: "searches" },
  read: { icon: "document", verb: "Read", one: "reading", many: "readings" },
  calculate: { icon: "calculate", verb: "Calculate", one: "calculation", many: "calculations" },
};

/** What the researcher did: its first searches, and then each step. */
export function Steps({ turn, open }: { turn: Turn; open: boolean }): VNode | null {
  const first = [...new Set(turn.queries)].filter(
    (query) => !turn.steps.some(({ detail }) => detail === query),
  );
  const steps = [...first.map((detail): Step => ({ kind: "search", detail })), ...turn.steps];
  if (steps.length === 0) return null;
  const tally = Object.entries(KINDS).map(([wanted, { one, many }]) => {
    const { length } = steps.filter(({ kind }) => kind === wanted);
    return length > 0 && `${length} ${length === 1 ? one : many}`;
  });
  return (
    <details class="steps" open={open}>
      <summary>
        <Icon name="search" />
        {dotted(...tally)}
        <Icon name="expand" />
      </summary>
      <ul aria-label="Steps">
        {steps.map(({ kind, detail }, index) => (
          <li key={index}>
            <Icon name={KINDS[kind].icon} />
            <span class="visually-hidden">{KINDS[kind].verb}: </span>
            <bdi>{detail}</bdi>
          </li>
        ))}
      </ul>
    </details>
  );
}

import "./usage.css";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Usage as Spent, UserUsage } from "../../client/index.js";
import { workspace } from "../state/open.js";
import { poll } from "../state/poll.js";
import { connect } from "../state/session.js";
import { formatBytes, formatMoment } from "../text/format.js";
import { Dialog } from "../ui/dialog.js";
import { TableFrame } from "../ui/table-frame.js";

const INTERVAL_MS = 60_000;
const NEARLY_SPENT = 0.8;
const ROWS: [keyof Spent, string][] = [
  ["inputTokens", "Tokens read"],
  ["outputTokens", "Tokens written"],
  ["searches", "Web searches"],
  ["speechCharacters", "Characters spoken"],
];

interface Quota {
  name: string;
  share: number;
  detail: string;
}

/** What the user has spent: the fullest quota at a glance, and the rest on request. */
export function Usage({ user }: { user: string }): VNode | null {
  const [usage, setUsage] = useState<UserUsage | null>(null);
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    const reading = new AbortController();
    const { signal } = reading;
    poll(() => connect().usage(user, { signal }).then(setUsage), INTERVAL_MS, signal);
    return () => reading.abort();
  }, [user, isOpen, workspace.value?.revision.value]);
  if (!usage) return null;

  const quotas = quotasOf(usage);
  const [fullest] = quotas.toSorted((a, b) => b.share - a.share);
  return (
    <>
      <button type="button" class="usage" onClick={() => setOpen(true)}>
        {fullest ? <Meter {...fullest} name={`Usage: ${fullest.name.toLowerCase()}`} /> : "Usage"}
      </button>
      {isOpen && (
        <Dialog title="Usage" onClose={() => setOpen(false)}>
          {quotas.map((quota) => (
            <div key={quota.name}>
              <Meter {...quota} />
              <p class="hint">{quota.detail}</p>
            </div>
          ))}
          <Totals usage={usage} />
          <p class="hint">
            {!usage.quotas.storedBytes && `Your files take ${formatBytes(usage.storedBytes)}. `}Days and
            months are those of UTC.
          </p>
        </Dialog>
      )}
    </>
  );
}

function quotasOf({ today, storedBytes, quotas, dayEndsAt }: UserUsage): Quota[] {
  const tokens = today.inputTokens + today.outputTokens;
  const all = [
    quotas.dailyTokens && {
      name: "Tokens today",
      share: tokens / quotas.dailyTokens,
      detail: `${figure(tokens)} of ${figure(quotas.dailyTokens)}. Until ${formatMoment(dayEndsAt)}.`,
    },
    quotas.storedBytes && {
      name: "Storage",
      share: storedBytes / quotas.storedBytes,
      detail: `${formatBytes(storedBytes)} of ${formatBytes(quotas.storedBytes)}.`,
    },
  ];
  return all.flatMap((quota) => quota || []);
}

function Meter({ name, share }: Quota): VNode {
  const tone = share >= 1 ? "error" : share >= NEARLY_SPENT ? "warning" : "";
  return (
    <span class={`meter ${tone}`}>
      <span>{name}</span> <b>{Math.floor(share * 100)}%</b>
      <i style={{ "--share": Math.min(share, 1) }} />
    </span>
  );
}

function Totals({ usage: { today, month } }: { usage: UserUsage }): VNode {
  return (
    <TableFrame label="Totals">
      <table>
        <thead>
          <tr>
            <td />
            <th class="amount">Today</th>
            <th class="amount">This month</th>
          </tr>
        </thead>
        <tbody>
          {ROWS.map(([field, name]) => (
            <tr key={field}>
              <th scope="row">{name}</th>
              <td class="amount">{figure(today[field])}</td>
              <td class="amount">{figure(month[field])}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </TableFrame>
  );
}

function figure(amount: number): string {
  return amount.toLocaleString("en");
}

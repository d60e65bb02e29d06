import {
  ActivityCancellationType,
  type ActivityInterfaceFor,
  proxyActivities,
  proxyLocalActivities,
  type RetryPolicy,
} from "@temporalio/workflow";
import type { Activities } from "../activities/index.js";

type Steps = ActivityInterfaceFor<Activities>;

/** Enough attempts to outlast crashes and outages. An activity gives up far sooner on its own faults. */
const RETRY: RetryPolicy = { initialInterval: "300ms", maximumInterval: "4s", maximumAttempts: 200 };
const LONGEST_SUMMARY = 120;

/** Activities that call a vendor or take a while. `summary` labels them in Temporal's Web UI. */
export function step(summary: string): Steps {
  return proxyActivities<Activities>({
    summary: asLabel(summary),
    // Above every vendor's own timeout, with a wait in its queue. Heartbeats are what notice a crash.
    startToCloseTimeout: "2h",
    heartbeatTimeout: "7s",
    // The store refuses late writers, so nothing needs to wait for a cancelled activity to notice.
    cancellationType: ActivityCancellationType.TRY_CANCEL,
    retry: RETRY,
  });
}

/** Short steps on Postgres alone. They run in the workflow's own worker, and wait out any outage. */
export const quick: Steps = proxyLocalActivities<Activities>({
  startToCloseTimeout: "8s",
  retry: { ...RETRY, maximumAttempts: undefined },
  localRetryThreshold: "2s",
});

/** The Web UI renders summaries as Markdown, and users' words must stay words. */
export function asLabel(text: string): string {
  const plain = text.replace(/[\s\p{Cc}[\]<>`*_]+/gu, " ").replaceAll("://", ": //");
  return [...plain].slice(0, LONGEST_SUMMARY).join("").trim();
}

import {
  ActivityCancellationType,
  type ActivityInterfaceFor,
  proxyActivities,
  proxyLocalActivities,
  type RetryPolicy,
} from "@temporalio/workflow";
import type { Activities } from "../activities/index.js";

type Steps = ActivityInterfaceFor<Activities>;

/** Enough attempts to outlast crashes and outages. `activities/interceptor.ts` ends a step's own faults sooner. */
const RETRY: RetryPolicy = { initialInterval: "300ms", maximumInterval: "4s", maximumAttempts: 200 };
const LONGEST_SUMMARY = 120;

/** For an activity that calls a vendor or takes a while. `summary` labels it in Temporal's Web UI. */
export function step(summary: string): Steps {
  return proxyActivities<Activities>({
    summary: asLabel(summary),
    // Above every vendor's own timeout, with a wait in its queue. Heartbeats are what notice a crash.
    startToCloseTimeout: "2h",
    heartbeatTimeout: "7s",
    // The archive refuses late writers, so nothing needs to wait for a cancelled activity to notice.
    cancellationType: ActivityCancellationType.TRY_CANCEL,
    retry: RETRY,
  });
}

/** For a short activity that calls no vendor. It runs in the workflow's own worker, and waits out any outage. */
export function localStep(summary: string): Steps {
  return proxyLocalActivities<Activities>({
    summary: asLabel(summary),
    startToCloseTimeout: "8s",
    retry: { ...RETRY, maximumAttempts: undefined },
    localRetryThreshold: "2s",
  });
}

/** The Web UI renders summaries as Markdown, and users' words must stay words. */
export function asLabel(text: string): string {
  const plain = text.replace(/[\s\p{Cc}[\]<>`*_]+/gu, " ").replaceAll("://", ": //");
  return [...plain].slice(0, LONGEST_SUMMARY).join("").trim();
}

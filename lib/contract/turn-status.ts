const ENDED_STATUSES = ["done", "failed", "cancelled"] as const;
export const TURN_STATUSES = [
  "queued",
  "researching",
  "validating",
  "revising",
  "waiting",
  ...ENDED_STATUSES,
] as const;

export type TurnStatus = (typeof TURN_STATUSES)[number];
export type EndedStatus = (typeof ENDED_STATUSES)[number];

export function hasEnded(status: TurnStatus): status is EndedStatus {
  return ENDED_STATUSES.some((ended) => ended === status);
}

export function canRetry(status: TurnStatus): boolean {
  return status === "failed" || status === "cancelled";
}

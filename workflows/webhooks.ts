import { proxyActivities } from "@temporalio/workflow";
import type { Activities } from "../activities/index.js";

// The activity gives up after a day, counted from the turn's end, so that a new workflow gains it no time.
const { sendWebhook } = proxyActivities<Activities>({
  summary: "Send the turn to a webhook",
  startToCloseTimeout: "1m",
  heartbeatTimeout: "7s",
  retry: { initialInterval: "1s", backoffCoefficient: 3, maximumInterval: "1h" },
});

/** Apart from its turn, so that a receiver that is down holds up no question. */
export function deliverWebhook(deliveryId: string): Promise<void> {
  return sendWebhook(deliveryId);
}

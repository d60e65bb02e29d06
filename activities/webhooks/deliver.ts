import { ApplicationFailure, cancellationSignal } from "@temporalio/activity";
import { Webhook } from "standardwebhooks";
import { type Dispatcher, request } from "undici";
import type { Turn } from "../../lib/contract/turn.js";
import type { WebhookEvent } from "../../lib/contract/webhook.js";
import { PrivateAddressError } from "../../lib/documents/addresses/guard.js";
import { VERSION } from "../../lib/package.js";
import { findTurn } from "../../lib/store/turns/read.js";
import {
  type Delivery,
  deleteWebhook,
  endDelivery,
  findDelivery,
  recordAttempt,
} from "../../lib/store/webhooks.js";
import type { Dependencies } from "../dependencies.js";

export interface WebhookActivities {
  /** One attempt. The turn and the secret go by id, and so stay out of the history. */
  sendWebhook(deliveryId: string): Promise<void>;
}

interface Miss {
  reason: string;
  /** `gone` is the receiver's own word that it wants no more. */
  kind: "passing" | "forbidden" | "gone";
}

const TIMEOUT_SECONDS = 15;
const GIVE_UP_MS = 24 * 60 * 60 * 1000;

export function webhookActivities({ database, guardedAgent }: Dependencies): WebhookActivities {
  return {
    async sendWebhook(id) {
      const delivery = await findDelivery(database, id);
      const turn = delivery && (await findTurn(database, delivery.conversationId, delivery.turnId));
      if (!delivery || !turn) return;
      const { webhookId, conversationId, createdAt } = delivery;

      const miss = await post(guardedAgent, id, delivery, eventOf(delivery, turn));
      await recordAttempt(database, webhookId, miss?.reason ?? null);
      if (miss?.kind === "gone") await deleteWebhook(database, conversationId, webhookId);
      const isOver = miss?.kind !== "passing" || Date.now() - createdAt.getTime() > GIVE_UP_MS;
      if (isOver) await endDelivery(database, id);
      if (miss)
        throw ApplicationFailure.create({ message: miss.reason, type: "Undelivered", nonRetryable: isOver });
    },
  };
}

function eventOf({ conversation, createdAt }: Delivery, turn: Turn): WebhookEvent {
  const type = turn.askedBy === "watch" && turn.status === "done" ? "watch.changed" : "turn.ended";
  return { type, timestamp: createdAt.toISOString(), data: { ...turn, conversation } };
}

/** Null if it arrived. It follows no redirect, and keeps nothing of the reply but its status. */
async function post(
  dispatcher: Dispatcher,
  id: string,
  { url, secret }: Delivery,
  event: WebhookEvent,
): Promise<Miss | null> {
  const [body, now, { host }] = [JSON.stringify(event), new Date(), new URL(url)];
  const headers = {
    "content-type": "application/json",
    "user-agent": `Soundcheck/${VERSION}`,
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
    "webhook-signature": new Webhook(secret).sign(id, now, body),
  };
  const deadline = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  try {
    const signal = AbortSignal.any([cancellationSignal(), deadline]);
    const { statusCode, body: reply } = await request(url, {
      method: "POST",
      dispatcher,
      headers,
      body,
      signal,
    });
    await reply.dump().catch(() => {});
    if (statusCode < 300) return null;
    return { reason: `${host} answered ${statusCode}.`, kind: statusCode === 410 ? "gone" : "passing" };
  } catch (error) {
    cancellationSignal().throwIfAborted();
    if (error instanceof PrivateAddressError) return { reason: error.message, kind: "forbidden" };
    const cause = deadline.aborted ? `no answer in ${TIMEOUT_SECONDS} s` : Object(error).code;
    return { reason: `${host} cannot be reached (${cause}).`, kind: "passing" };
  }
}

import { z } from "zod";
import { addressSchema } from "./document.js";
import { turnSchema } from "./turn.js";

export const webhookRequestSchema = z.strictObject({ url: addressSchema });

export const webhookSchema = z
  .object({
    id: z.string(),
    url: z.string(),
    createdAt: z.string(),
    lastAttemptAt: z.string().nullable(),
    lastError: z.string().nullable().describe("Why the last attempt failed; null if it did not."),
  })
  .meta({ id: "Webhook" });
export type Webhook = z.infer<typeof webhookSchema>;

export const newWebhookSchema = webhookSchema.extend({
  secret: z.string().describe("Verifies deliveries, as Standard Webhooks. It is never shown again."),
});
export type NewWebhook = z.infer<typeof newWebhookSchema>;

export const webhookEventSchema = z
  .object({
    type: z.enum(["turn.ended", "watch.changed"]),
    timestamp: z.string().describe("When the turn ended."),
    data: turnSchema.extend({
      conversation: z.object({ id: z.string(), user: z.string(), topic: z.string() }),
    }),
  })
  .meta({ id: "WebhookEvent" });
export type WebhookEvent = z.infer<typeof webhookEventSchema>;

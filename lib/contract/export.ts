import { z } from "zod";
import { conversationSchema } from "./conversation.js";
import { documentSchema } from "./document.js";
import { turnSchema } from "./turn.js";

export const exportSchema = z
  .object({
    ...conversationSchema.pick({
      id: true,
      user: true,
      topic: true,
      summary: true,
      gaps: true,
      defaults: true,
    }).shape,
    exportedAt: z.string(),
    documents: z.array(documentSchema),
    turns: z.array(turnSchema),
  })
  .meta({ id: "Export" });
export type ConversationExport = z.infer<typeof exportSchema>;

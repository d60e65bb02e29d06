import { z } from "zod";
import { searchOptionsSchema } from "./requests.js";
import { gapSchema } from "./validation.js";

const validationNoteSchema = z.object({
  turn: z.int(),
  question: z.string(),
  score: z.int(),
  validated: z.boolean(),
  assessment: z.string(),
  gaps: z.array(gapSchema),
});
export type ValidationNote = z.infer<typeof validationNoteSchema>;

export const conversationSchema = z
  .object({
    id: z.string(),
    user: z.string(),
    topic: z.string(),
    summary: z.string().nullable().describe("Null until older exchanges have been folded."),
    turnCount: z.int().describe("Ended turns."),
    pending: z.array(z.object({ id: z.string(), number: z.int(), question: z.string() })),
    validations: z.array(validationNoteSchema).describe("The last two, oldest first."),
    gaps: z.array(gapSchema),
    defaults: searchOptionsSchema,
    answeredBy: z
      .enum(["workflow", "archive"])
      .describe("The archive answers when the workflow cannot, or has not yet been started."),
    health: z.enum(["ok", "no-worker", "stuck"]),
    healthDetail: z.string().nullable(),
    workflowUrl: z.string().nullable(),
  })
  .meta({ id: "Conversation" });
export type Conversation = z.infer<typeof conversationSchema>;

const next = z.string().nullable().describe("Pass as `after` for the next page.");

export const userPageSchema = z.object({ users: z.array(z.object({ name: z.string() })), next });
export type UserPage = z.infer<typeof userPageSchema>;

export const topicSchema = z.object({
  name: z.string(),
  id: z.string(),
  turnCount: z.int(),
  updatedAt: z.string(),
});
export type Topic = z.infer<typeof topicSchema>;

export const topicPageSchema = z.object({ topics: z.array(topicSchema), next });
export type TopicPage = z.infer<typeof topicPageSchema>;

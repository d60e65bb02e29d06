import { z } from "zod";
import { usageSchema } from "./turn.js";

export const userUsageSchema = z
  .object({
    today: usageSchema.describe("Since midnight in UTC."),
    month: usageSchema.describe("Since the first of the month in UTC."),
    storedBytes: z.int().describe("The size of the user's documents, in all topics."),
    quotas: z.object({
      dailyTokens: z.int().nullable().describe("The most input and output tokens a day; null for no limit."),
      storedBytes: z.int().nullable(),
    }),
    dayEndsAt: z.string().describe("When `today` starts again from nothing."),
  })
  .meta({ id: "UserUsage" });
export type UserUsage = z.infer<typeof userUsageSchema>;
export type Quotas = UserUsage["quotas"];

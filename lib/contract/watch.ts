import { z } from "zod";
import { questionSchema, searchOptionsSchema } from "./requests.js";

export const watchRequestSchema = z.strictObject({
  question: questionSchema,
  every: z.string().max(50).optional().describe("An interval, such as `30m`, `6h` or `1d`."),
  cron: z.string().max(200).optional().describe("Five fields, such as `0 8 * * 1-5`."),
  timeZone: z.string().max(100).optional().describe("An IANA name for `cron`. Default: UTC."),
  ...searchOptionsSchema.shape,
});
export type WatchRequest = z.infer<typeof watchRequestSchema>;

export const watchSchema = z
  .object({
    id: z.string(),
    question: z.string(),
    every: z.string().nullable(),
    cron: z.string().nullable(),
    timeZone: z.string(),
    paused: z.boolean(),
    nextRunAt: z.string().nullable(),
    lastRun: z
      .object({
        at: z.string(),
        turnId: z.string(),
        outcome: z.enum(["running", "changed", "unchanged", "failed"]),
      })
      .nullable(),
    createdAt: z.string(),
  })
  .meta({ id: "Watch" });
export type Watch = z.infer<typeof watchSchema>;

const replacement = z.object({ before: z.string(), after: z.string() });

export const changesSchema = z
  .object({
    added: z.array(z.string()).describe("Supported findings that the last run did not have."),
    changed: z.array(replacement).describe("Findings in which a figure, a date or a word is now another."),
    contradicted: z.array(replacement).describe("Earlier findings, each with the quote that now denies it."),
  })
  .meta({ id: "Changes" });
export type Changes = z.infer<typeof changesSchema>;

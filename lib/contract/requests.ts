import { z } from "zod";
import { storableText } from "../text/characters.js";
import { LIMITS } from "./limits.js";
import { nameProblem } from "./names.js";

/** Text that a person typed: cleaned for storage, not blank, and at most `max` characters. */
export function typedText(max: number): z.ZodType<string, string> {
  return z
    .string({ error: (issue) => (issue.input === undefined ? "is missing" : "must be text") })
    .max(max, `is over ${max} characters: shorten it`)
    .overwrite((text) => storableText(text).trim())
    .refine((text) => /[^\s\p{C}]/u.test(text), "is empty");
}

export const nameSchema = z.string().superRefine((name, context) => {
  const message = nameProblem(name);
  if (message) context.addIssue({ code: "custom", message });
});

export const questionSchema = typedText(LIMITS.questionCharacters);

const domainsSchema = z
  .array(
    z
      .string()
      .max(253)
      .trim()
      .toLowerCase()
      .regex(
        /^[^\s/:@?#*\\.\p{C}]+(\.[^\s/:@?#*\\.\p{C}]+)*$/u,
        "must be a bare domain, such as example.com",
      ),
  )
  .max(LIMITS.filterDomains);

export const searchOptionsSchema = z
  .object({
    scope: z.enum(["web", "documents", "both"]).optional().describe("Where to look. Default: both."),
    includeDomains: domainsSchema.optional(),
    excludeDomains: domainsSchema.optional(),
    recency: z.enum(["day", "week", "month", "year", "any"]).optional(),
  })
  .meta({ id: "SearchOptions" });
export type SearchOptions = z.infer<typeof searchOptionsSchema>;

export const outlineSchema = z
  .array(z.strictObject({ title: typedText(200), question: questionSchema }))
  .min(1)
  .max(LIMITS.reportSections)
  .meta({ id: "Outline" });
export type Outline = z.infer<typeof outlineSchema>;

const reportOptionsSchema = z.object({
  depth: z.enum(["quick", "deep"]).optional().describe("`deep` writes a report. Default: quick."),
  approvePlan: z.boolean().optional().describe("Wait until the report's outline has been approved."),
  outline: outlineSchema.optional().describe("The report's sections, in place of planned ones."),
});
export type ReportOptions = z.infer<typeof reportOptionsSchema>;

// Strict, so that a misspelt `scope` cannot send a private question to the web.
export const askRequestSchema = z
  .strictObject({ question: questionSchema, ...searchOptionsSchema.shape, ...reportOptionsSchema.shape })
  .refine(({ depth, approvePlan, outline }) => depth === "deep" || !(approvePlan || outline), {
    path: ["depth"],
    message: "must be deep, since only a report has an outline",
  });
export type AskRequest = z.infer<typeof askRequestSchema>;

export const planRequestSchema = z.strictObject({ outline: outlineSchema.optional() }).default({});

const MINUTES = `must be from 1 to ${LIMITS.briefingMinutes}`;

export const briefingRequestSchema = z
  .strictObject({
    focus: typedText(LIMITS.focusCharacters)
      .optional()
      .describe("What to dwell on. Default: the whole topic."),
    minutes: z.number(MINUTES).min(1, MINUTES).max(LIMITS.briefingMinutes, MINUTES).default(5),
  })
  .prefault({});
export type BriefingRequest = NonNullable<z.input<typeof briefingRequestSchema>>;

export const defaultsRequestSchema = z.strictObject(searchOptionsSchema.shape);

export const forkRequestSchema = z.strictObject({
  topic: nameSchema,
  afterTurn: z.int().min(1).max(2_147_483_647).describe("The number of the last turn to take along."),
});
export type ForkRequest = z.infer<typeof forkRequestSchema>;

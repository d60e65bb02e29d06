import { z } from "zod";

export const verdictSchema = z.enum(["supported", "contradicted", "unsupported"]);
export type Verdict = z.infer<typeof verdictSchema>;

export const claimSchema = z
  .object({
    text: z.string(),
    verdict: verdictSchema,
    source: z.int().nullable().describe("Counts from 1. Null when unsupported."),
    quote: z.string().nullable().describe("An exact part of that source's passage. Null when unsupported."),
    origin: z.enum(["answer", "keyFacts", "spoken"]).optional().describe("Where the claim was made."),
    note: z.string().optional().describe("Why code overruled the model, or what differs from the quote."),
  })
  .meta({ id: "Claim" });
export type Claim = z.infer<typeof claimSchema>;

export const gapSchema = z
  .object({ id: z.string(), text: z.string().describe("What is missing, worded as a question to ask.") })
  .meta({ id: "Gap" });
export type Gap = z.infer<typeof gapSchema>;

export const validationSchema = z
  .object({
    score: z
      .int()
      .min(0)
      .max(100)
      .describe("How well the sources back the answer, not how likely it is true."),
    validated: z.boolean(),
    assessment: z.string(),
    claims: z.array(claimSchema),
    gaps: z.array(gapSchema).describe("The open gaps that this question touches."),
    closedGaps: z.array(gapSchema),
    spoken: z.string(),
    answered: z.number().min(0).max(1).describe("How much of the question was answered."),
    invalidCitations: z.int().describe("Citations of passages that were never given; they were removed."),
  })
  .meta({ id: "Validation" });
export type Validation = z.infer<typeof validationSchema>;

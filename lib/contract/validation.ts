import { z } from "zod";

export const verdictSchema = z.enum(["supported", "contradicted", "unsupported"]);
export type Verdict = z.infer<typeof verdictSchema>;

export const claimSchema = z
  .object({
    text: z.string(),
    verdict: verdictSchema,
    source: z.int().nullable().describe("Counts from 1. Null when unsupported."),
    quote: z.string().nullable().describe("An exact part of that source's passage. Null when unsupported."),
    quotes: z
      .array(z.object({ source: z.int(), quote: z.string() }))
      .optional()
      .describe("Every quote that the verdict rests on, `quote` first. Absent from turns that 0.1.0 stored."),
    calculation: z.string().optional().describe("For a computed claim: the working, with code's own result."),
    figure: z.string().optional().describe("The claim's figure that is wrong or was not found, as written."),
    cell: z
      .string()
      .optional()
      .describe(
        "The table cell at issue, with its row and column: the source's if contradicted, else the answer's.",
      ),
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
    nothingToCheck: z
      .literal(true)
      .optional()
      .describe(
        "The turn is a reply that states no fact of its own, such as a question back. Show no score.",
      ),
    invalidCitations: z.int().describe("Citations of passages that were never given; they were removed."),
  })
  .meta({ id: "Validation" });
export type Validation = z.infer<typeof validationSchema>;

import { z } from "zod";
import { storableText } from "../text/characters.js";
import { LIMITS } from "./limits.js";
import { typedText } from "./requests.js";
import { sourceSchema } from "./research.js";
import { claimSchema } from "./validation.js";

const textSchema = typedText(LIMITS.checkTextCharacters).describe(
  "Markdown or plain text, whose claims are found.",
);

export const checkRequestSchema = z
  .strictObject({
    claims: z.array(typedText(LIMITS.checkClaimCharacters)).min(1).max(LIMITS.checkClaims).optional(),
    text: textSchema.optional(),
    evidence: z
      .array(z.string().overwrite(storableText))
      .max(LIMITS.checkEvidenceTexts)
      .refine(
        (texts) => texts.join("").length <= LIMITS.checkEvidenceCharacters,
        `is over ${LIMITS.checkEvidenceCharacters} characters in all: send it in parts`,
      ),
  })
  .refine(({ claims, text }) => !claims !== !text, "needs either claims or text, and not both");
export type CheckRequest = z.infer<typeof checkRequestSchema>;

export const checkResultSchema = z.object({
  claims: z
    .array(claimSchema)
    .describe("In order. `source` counts the evidence texts, or `sources`, from 1."),
});
export type CheckResult = z.infer<typeof checkResultSchema>;

export const topicCheckRequestSchema = z.strictObject({ text: textSchema });

export const topicCheckResultSchema = checkResultSchema.extend({
  sources: z.array(sourceSchema).describe("The passages that the verdicts quote."),
});
export type TopicCheckResult = z.infer<typeof topicCheckResultSchema>;

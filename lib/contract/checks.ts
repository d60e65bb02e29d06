import { z } from "zod";
import { storableText } from "../text/characters.js";
import { LIMITS } from "./limits.js";
import { typedText } from "./requests.js";
import { claimSchema } from "./validation.js";

export const checkRequestSchema = z.strictObject({
  claims: z.array(typedText(LIMITS.checkClaimCharacters)).min(1).max(LIMITS.checkClaims),
  evidence: z
    .array(z.string().overwrite(storableText))
    .max(LIMITS.checkEvidenceTexts)
    .refine(
      (texts) => texts.join("").length <= LIMITS.checkEvidenceCharacters,
      `is over ${LIMITS.checkEvidenceCharacters} characters in all: send it in parts`,
    ),
});
export type CheckRequest = z.infer<typeof checkRequestSchema>;

export const checkResultSchema = z.object({
  claims: z.array(claimSchema).describe("In the order given. `source` counts the evidence texts from 1."),
});
export type CheckResult = z.infer<typeof checkResultSchema>;

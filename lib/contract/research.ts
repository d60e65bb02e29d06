import { z } from "zod";
import { placeSchema } from "./place.js";

export const sourceSchema = z
  .object({
    n: z.int().min(1).describe("The number that citations such as [1] refer to."),
    kind: z.enum(["web", "document"]),
    title: z.string(),
    url: z.string().optional(),
    publishedAt: z.string().optional().describe("YYYY-MM-DD, where known."),
    fetchedAt: z.string().optional().describe("YYYY-MM-DD, for a document that is an address."),
    documentId: z.string().optional(),
    ...placeSchema.shape,
    passage: z.string(),
  })
  .meta({ id: "Source" });
export type Source = z.infer<typeof sourceSchema>;

/** A passage that could be cited, before it is given a number. */
export type Candidate = Omit<Source, "n">;

export const researchSchema = z
  .object({
    answer: z.string().describe("Markdown with citations such as [1]. It holds no link, image or HTML."),
    keyFacts: z.array(z.string()),
    sources: z.array(sourceSchema).describe("Best first."),
    spoken: z.string(),
    covered: z
      .number()
      .min(0)
      .max(1)
      .optional()
      .describe("For a question about whole documents: the share of them that the answer rests on."),
  })
  .meta({ id: "Research" });
export type Research = z.infer<typeof researchSchema>;

/** What the researcher writes. */
export type Draft = Omit<Research, "sources">;

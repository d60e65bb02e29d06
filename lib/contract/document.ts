import { z } from "zod";

export const documentSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    status: z.enum(["pending", "ready", "failed"]),
    bytes: z.int(),
    pages: z.int().nullable(),
    passages: z.int().nullable(),
    warnings: z.array(z.string()),
    error: z.string().nullable(),
    createdAt: z.string(),
  })
  .meta({ id: "Document" });
export type Document = z.infer<typeof documentSchema>;

/** A run of a document's text that shares one page and one heading. Blank lines part its paragraphs. */
export interface Section {
  text: string;
  page?: number;
  heading?: string;
}

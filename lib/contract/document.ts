import { z } from "zod";
import type { Place } from "./place.js";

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

/** A run of a document's text that shares one place. Blank lines part its paragraphs. */
export interface Section extends Place {
  text: string;
}

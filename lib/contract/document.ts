import { z } from "zod";
import { LIMITS } from "./limits.js";
import type { Place } from "./place.js";

export const documentSchema = z
  .object({
    id: z.string(),
    name: z.string(),
    title: z
      .string()
      .describe("What citations call it: its name, numbered if an earlier document has the same."),
    nameTakenBy: z.string().nullable().describe("The id of the first file of this name, if that is another."),
    url: z.string().nullable().describe("The address that it is fetched from."),
    status: z.enum(["pending", "ready", "failed"]),
    bytes: z.int(),
    pages: z.int().nullable(),
    passages: z.int().nullable(),
    warnings: z.array(z.string()),
    error: z.string().nullable().describe("Why it was refused or, if it is ready, why its replacement was."),
    fileType: z
      .string()
      .nullable()
      .describe("The media type of its kept file. Null until read, or if none is kept."),
    createdAt: z.string(),
    fetchedAt: z.string().nullable(),
    replacedAt: z.string().nullable().describe("When its text last changed."),
  })
  .meta({ id: "Document" });
export type Document = z.infer<typeof documentSchema>;

export const addressSchema = z
  .string({ error: "must be an http or https address" })
  .trim()
  .max(LIMITS.addressCharacters)
  .refine((text) => /^https?:\/\//i.test(text) && URL.canParse(text), {
    error: "must be an http or https address",
    abort: true,
  })
  // The address is shown in every citation.
  .refine(
    (text) => !new URL(text).username && !new URL(text).password,
    "must not hold a user name or password",
  );

/** A run of a document's text that shares one place. Blank lines part its paragraphs. */
export interface Section extends Place {
  text: string;
}

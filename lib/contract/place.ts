import { z } from "zod";

/** Where in a document a text stands, in the terms of its format. */
export const placeSchema = z.object({
  attachment: z.string().optional().describe("The name of the e-mail's attachment that holds the passage."),
  page: z.int().optional(),
  slide: z.int().optional(),
  sheet: z.string().optional(),
  rows: z
    .object({ first: z.int(), last: z.int() })
    .optional()
    .describe("Of a sheet or CSV file, numbered as a spreadsheet program shows them."),
  seconds: z.int().optional().describe("How far into a recording or its captions the passage begins."),
  heading: z.string().optional(),
  ocr: z
    .boolean()
    .optional()
    .describe("True if the text was read from a picture, and may hold misread letters."),
});
export type Place = z.infer<typeof placeSchema>;

import { z } from "zod";

const providerInfoSchema = z
  .object({
    name: z.string().describe("Such as `openai`, `local` or `none`."),
    detail: z.string().describe("One sentence on what serves, such as the model or the voices."),
    hint: z.string().optional().describe("What would make it better, such as a key or a missing model."),
  })
  .meta({ id: "Provider" });
export type ProviderInfo = z.infer<typeof providerInfoSchema>;

const providersSchema = z.object({
  model: providerInfoSchema,
  search: providerInfoSchema,
  speech: providerInfoSchema,
  embeddings: providerInfoSchema,
  checker: providerInfoSchema,
  transcription: providerInfoSchema,
});
export type ProvidersInfo = z.infer<typeof providersSchema>;

export const statusSchema = z
  .object({
    version: z.string(),
    providers: providersSchema
      .nullable()
      .describe("As the latest worker reported them; null if none ever ran."),
    workers: z.int().describe("Workers seen in the last seconds."),
    threshold: z.int().describe("The score at which an answer is validated."),
    authentication: z.boolean(),
    user: z.string().nullable().describe("The token's user; null for an admin token or none."),
    temporalUiUrl: z.string().nullable(),
  })
  .meta({ id: "Status" });
export type Status = z.infer<typeof statusSchema>;

export const problemSchema = z
  .object({ type: z.string(), title: z.string(), status: z.int(), detail: z.string() })
  .meta({ id: "Problem" });
export type Problem = z.infer<typeof problemSchema>;

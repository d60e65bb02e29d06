import { z } from "zod";
import { outlineSchema, searchOptionsSchema } from "./requests.js";
import { researchSchema } from "./research.js";
import { TURN_STATUSES } from "./turn-status.js";
import { claimSchema, gapSchema, validationSchema } from "./validation.js";
import { changesSchema } from "./watch.js";

export const speakerSchema = z.enum(["researcher", "validator"]);
export type Speaker = z.infer<typeof speakerSchema>;

export const clipSchema = z
  .object({
    id: z.string(),
    round: z.int(),
    speaker: speakerSchema,
    text: z.string(),
    url: z.string().describe("A path on this server."),
    mimeType: z.string(),
    durationMs: z.int(),
  })
  .meta({ id: "Clip" });
export type Clip = z.infer<typeof clipSchema>;

export const usageSchema = z
  .object({ inputTokens: z.int(), outputTokens: z.int(), searches: z.int(), speechCharacters: z.int() })
  .meta({ id: "Usage" });
export type Usage = z.infer<typeof usageSchema>;

export const stepSchema = z
  .object({
    kind: z.enum(["search", "read", "calculate"]),
    detail: z
      .string()
      .describe("What was searched, read or calculated, such as `pages 52–53 of report.pdf`."),
  })
  .meta({ id: "Step" });
export type Step = z.infer<typeof stepSchema>;

const roundSchema = z
  .object({
    round: z.int(),
    score: z.int(),
    validated: z.boolean(),
    kept: z.boolean().describe("Whether this is the round that `research` and `validation` show."),
    answer: z.string(),
    gaps: z.array(gapSchema),
  })
  .meta({ id: "Round" });
export type Round = z.infer<typeof roundSchema>;

const scriptLineSchema = z
  .object({
    speaker: speakerSchema,
    text: z.string().describe("What one clip says."),
    claims: z
      .array(claimSchema)
      .describe("The facts that it states, each with its quote, or the one that it strikes."),
  })
  .meta({ id: "ScriptLine" });
export type ScriptLine = z.infer<typeof scriptLineSchema>;

const chapterSchema = z
  .object({
    title: z.string(),
    line: z.int().describe("Its first line in `script`, from 0."),
    startMs: z.int(),
  })
  .meta({ id: "Chapter" });
export type Chapter = z.infer<typeof chapterSchema>;

export const turnSchema = z
  .object({
    id: z.string(),
    number: z.int(),
    question: z.string().describe("For a recorded question: what was heard, and empty until then."),
    status: z.enum(TURN_STATUSES),
    askedBy: z.enum(["text", "voice", "watch", "briefing"]),
    retryOf: z
      .int()
      .nullable()
      .describe("For a turn that runs an earlier one again: the number of the first."),
    options: searchOptionsSchema,
    depth: z.enum(["quick", "deep"]),
    outline: outlineSchema.nullable().describe("A report's sections, once they are planned."),
    language: z.string().nullable().describe("The question's language, such as `en`."),
    queries: z.array(z.string()),
    steps: z.array(stepSchema).describe("What the researcher did beyond the first searches, in order."),
    research: researchSchema.nullable(),
    validation: validationSchema.nullable(),
    rounds: z.array(roundSchema),
    audio: z.array(clipSchema).describe("In playing order."),
    script: z.array(scriptLineSchema).nullable().describe("A briefing's lines so far."),
    chapters: z.array(chapterSchema).describe("A briefing's chapters that have audio."),
    missingClips: z.int().describe("Sentences without audio. `POST …/speech` makes them again."),
    changes: changesSchema.nullable().describe("For a watch's run: what differs from what was known."),
    usage: usageSchema,
    warnings: z.array(z.string()),
    error: z.string().nullable(),
    createdAt: z.string(),
    endedAt: z.string().nullable(),
  })
  .meta({ id: "Turn" });
export type Turn = z.infer<typeof turnSchema>;

export const turnPageSchema = z.object({
  turns: z.array(turnSchema),
  next: z.string().nullable().describe("Pass as `after` (or `before`, if that was given) for the next page."),
});
export type TurnPage = z.infer<typeof turnPageSchema>;

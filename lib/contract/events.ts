import { z } from "zod";
import { outlineSchema } from "./requests.js";
import { sourceSchema } from "./research.js";
import { clipSchema, stepSchema, turnSchema } from "./turn.js";
import { TURN_STATUSES } from "./turn-status.js";
import { validationSchema } from "./validation.js";

const round = z.int();

/** The data of each server-sent event, by the event's name. */
export const eventDataSchemas = {
  status: z.object({
    status: z.enum(TURN_STATUSES),
    message: z.string().describe("What is happening, in plain words."),
    round: round.optional(),
    queries: z.array(z.string()).optional(),
    step: stepSchema.optional().describe("The step that the researcher begins."),
    outline: outlineSchema
      .optional()
      .describe("A report's sections: as proposed, and again as research begins."),
    section: z
      .object({ number: z.int(), state: z.enum(["begun", "done", "failed"]) })
      .optional()
      .describe("A report's progress. `number` counts the outline's sections from 1."),
    question: z.string().optional().describe("What was heard, for a recorded question."),
  }),
  sources: z
    .object({ round, sources: z.array(sourceSchema) })
    .describe("After steps it comes again, in place of the last."),
  text: z.object({ round, text: z.string().describe("The next piece of that round's written answer.") }),
  restart: z.object({ round }).describe("Drop the text and clips of this round: its draft begins again."),
  clip: clipSchema,
  validation: z.object({ ...validationSchema.shape, round }),
  end: turnSchema,
};

export type EventName = keyof typeof eventDataSchemas;
export type EventData<Name extends EventName> = z.infer<(typeof eventDataSchemas)[Name]>;
export type TurnEvent = {
  [Name in EventName]: { id: number; event: Name; data: EventData<Name> };
}[EventName];

import { z } from "zod";
import { conversationSchema } from "./conversation.js";
import { documentSchema } from "./document.js";
import { turnSchema } from "./turn.js";

/** The formats with footnotes. */
export const PAPER_FORMATS = ["md", "html", "docx"] as const;
export type PaperFormat = (typeof PAPER_FORMATS)[number];

export const EXPORT_FORMATS = [...PAPER_FORMATS, "json"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export const exportSchema = z
  .object({
    ...conversationSchema.pick({
      id: true,
      user: true,
      topic: true,
      summary: true,
      gaps: true,
      defaults: true,
    }).shape,
    exportedAt: z.string(),
    documents: z.array(documentSchema),
    turns: z.array(turnSchema),
  })
  .meta({ id: "Export" });
export type ConversationExport = z.infer<typeof exportSchema>;

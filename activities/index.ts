import { type ConversationActivities, conversationActivities } from "./archive/conversations.js";
import { type TurnActivities, turnActivities } from "./archive/turns.js";
import { type BriefingActivities, briefingActivities } from "./briefings/briefing.js";
import type { Dependencies } from "./dependencies.js";
import { type DocumentActivities, documentActivities } from "./documents/read.js";
import { type JoinActivities, joinActivities } from "./reports/join.js";
import { type OutlineActivities, outlineActivities } from "./reports/outline.js";
import { type DraftActivities, draftActivities } from "./researcher/draft.js";
import { type PlanningActivities, planningActivities } from "./researcher/planning.js";
import { type ReplyActivities, replyActivities } from "./researcher/reply.js";
import { type SearchActivities, searchActivities } from "./researcher/search.js";
import { type StepActivities, stepActivities } from "./researcher/steps/take.js";
import { type SpeechActivities, speechActivities } from "./speech/speak.js";
import { type TranscriptionActivities, transcriptionActivities } from "./speech/transcribe.js";
import { type SummaryActivities, summaryActivities } from "./summarizer/summarize.js";
import { type LineCheckActivities, lineCheckActivities } from "./validator/check-line.js";
import { type CheckActivities, checkActivities } from "./validator/check-text.js";
import { type ValidationActivities, validationActivities } from "./validator/validate.js";
import { type WatchActivities, watchActivities } from "./watches/news.js";
import { type WebhookActivities, webhookActivities } from "./webhooks/deliver.js";

export type Activities = ConversationActivities &
  TurnActivities &
  TranscriptionActivities &
  PlanningActivities &
  SearchActivities &
  DraftActivities &
  StepActivities &
  ReplyActivities &
  OutlineActivities &
  JoinActivities &
  BriefingActivities &
  ValidationActivities &
  LineCheckActivities &
  CheckActivities &
  SpeechActivities &
  SummaryActivities &
  DocumentActivities &
  WatchActivities &
  WebhookActivities;

export function createActivities(dependencies: Dependencies): Activities {
  return {
    ...conversationActivities(dependencies),
    ...turnActivities(dependencies),
    ...transcriptionActivities(dependencies),
    ...planningActivities(dependencies),
    ...searchActivities(dependencies),
    ...draftActivities(dependencies),
    ...stepActivities(dependencies),
    ...replyActivities(dependencies),
    ...outlineActivities(dependencies),
    ...joinActivities(dependencies),
    ...briefingActivities(dependencies),
    ...validationActivities(dependencies),
    ...lineCheckActivities(dependencies),
    ...checkActivities(dependencies),
    ...speechActivities(dependencies),
    ...summaryActivities(dependencies),
    ...documentActivities(dependencies),
    ...watchActivities(dependencies),
    ...webhookActivities(dependencies),
  };
}

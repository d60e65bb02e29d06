import type { Dependencies } from "./dependencies.js";
import { type DocumentActivities, documentActivities } from "./documents.js";
import { type LifecycleActivities, lifecycleActivities } from "./lifecycle.js";
import { type DraftActivities, draftActivities } from "./research/draft.js";
import { type PlanningActivities, planningActivities } from "./research/planning.js";
import { type SearchActivities, searchActivities } from "./research/search.js";
import { type SpeechActivities, speechActivities } from "./speech.js";
import { type SummaryActivities, summaryActivities } from "./summarize.js";
import { type TranscriptionActivities, transcriptionActivities } from "./transcribe.js";
import { type ValidationActivities, validationActivities } from "./validation/validate.js";
import { type WatchActivities, watchActivities } from "./watches.js";

export type Activities = LifecycleActivities &
  TranscriptionActivities &
  PlanningActivities &
  SearchActivities &
  DraftActivities &
  ValidationActivities &
  SpeechActivities &
  SummaryActivities &
  DocumentActivities &
  WatchActivities;

export function createActivities(dependencies: Dependencies): Activities {
  return {
    ...lifecycleActivities(dependencies),
    ...transcriptionActivities(dependencies),
    ...planningActivities(dependencies),
    ...searchActivities(dependencies),
    ...draftActivities(dependencies),
    ...validationActivities(dependencies),
    ...speechActivities(dependencies),
    ...summaryActivities(dependencies),
    ...documentActivities(dependencies),
    ...watchActivities(dependencies),
  };
}

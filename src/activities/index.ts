import type { Dependencies } from "./dependencies.js";
import { type DocumentActivities, documentActivities } from "./documents.js";
import { type LifecycleActivities, lifecycleActivities } from "./lifecycle.js";
import { type DraftActivities, draftActivities } from "./research/draft.js";
import { type PlanningActivities, planningActivities } from "./research/planning.js";
import { type SearchActivities, searchActivities } from "./research/search.js";
import { type SourceActivities, sourceActivities } from "./research/sources.js";
import { type SpeechActivities, speechActivities } from "./speech.js";
import { type SummaryActivities, summaryActivities } from "./summarize.js";
import { type ValidationActivities, validationActivities } from "./validation/validate.js";
import { type WatchActivities, watchActivities } from "./watches.js";

export type Activities = LifecycleActivities &
  PlanningActivities &
  SearchActivities &
  SourceActivities &
  DraftActivities &
  ValidationActivities &
  SpeechActivities &
  SummaryActivities &
  DocumentActivities &
  WatchActivities;

export function createActivities(dependencies: Dependencies): Activities {
  return {
    ...lifecycleActivities(dependencies),
    ...planningActivities(dependencies),
    ...searchActivities(dependencies),
    ...sourceActivities(dependencies),
    ...draftActivities(dependencies),
    ...validationActivities(dependencies),
    ...speechActivities(dependencies),
    ...summaryActivities(dependencies),
    ...documentActivities(dependencies),
    ...watchActivities(dependencies),
  };
}

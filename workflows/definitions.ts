import { defineSearchAttributeKey, type Priority, type SearchAttributePair } from "@temporalio/common";
import { defineQuery, defineSignal } from "@temporalio/workflow";
import type { SpokenLine } from "../lib/answers/written-draft.js";
import { type ConversationSnapshot, SAY_SIGNAL, type Transcript } from "../lib/conversation/messages.js";

/** Anyone may send anything, so the conversation checks what it holds. */
export const questionSignal = defineSignal<[unknown]>("question");
/** Null until the conversation has had a question. */
export const stateQuery = defineQuery<ConversationSnapshot | null>("state");
export const transcriptQuery = defineQuery<Transcript>("transcript");
/** To a report's turn: its outline is approved, as the archive has it. */
export const approvePlanSignal = defineSignal("approvePlan");
export const saySignal = defineSignal<[SpokenLine]>(SAY_SIGNAL);

/** The id of every workflow that belongs to a conversation starts with this. No key holds a slash. */
export const childPrefix = (key: string): string => `${key}/`;
export const turnWorkflowId = (key: string, number: number): string => `${childPrefix(key)}turn-${number}`;
export const documentWorkflowId = (key: string, id: string): string => `${childPrefix(key)}document-${id}`;
export const speechWorkflowId = (key: string, number: number): string =>
  `${childPrefix(key)}speech-${number}`;
export const deliveryWorkflowId = (key: string, id: string): string => `${childPrefix(key)}webhook-${id}`;
export const longScheduleId = (key: string, id: string): string => `${childPrefix(key)}watch-${id}`;

/** Temporal's tables hold ids of 255, and it adds 23 to a schedule's. */
const LONGEST_SCHEDULE_ID = 232;

/** A long name leaves room for only the start of the watch's id. */
export function watchScheduleId(key: string, id: string): string {
  const whole = longScheduleId(key, id);
  return [...whole].length <= LONGEST_SCHEDULE_ID ? whole : [...whole].slice(0, LONGEST_SCHEDULE_ID).join("");
}

export const USER_ATTRIBUTE = defineSearchAttributeKey("SoundcheckUser", "KEYWORD");
export const TOPIC_ATTRIBUTE = defineSearchAttributeKey("SoundcheckTopic", "KEYWORD");

export function searchAttributesOf(key: string): SearchAttributePair[] {
  const [user = "", topic = ""] = key.split(":");
  return [
    { key: USER_ATTRIBUTE, value: user },
    { key: TOPIC_ATTRIBUTE, value: topic },
  ];
}

/** Temporal allows 64 bytes, and a character can take four. */
const FAIRNESS_KEY_CHARACTERS = 16;

/** When tasks queue up in Temporal, users take turns. A workflow's activities inherit this. */
export function priorityOf(key: string): Priority {
  const [user = ""] = key.split(":");
  const fits = new TextEncoder().encode(user).length <= FAIRNESS_KEY_CHARACTERS * 4;
  return { fairnessKey: fits ? user : [...user].slice(0, FAIRNESS_KEY_CHARACTERS).join("") };
}

import { defineQuery, defineSignal } from "@temporalio/workflow";
import {
  type ConversationSnapshot,
  type Line,
  type Question,
  SAY_SIGNAL,
} from "../lib/conversation/messages.js";

export const questionSignal = defineSignal<[Question]>("question");
/** Null until the workflow has read its conversation from the archive. */
export const stateQuery = defineQuery<ConversationSnapshot | null>("state");
export const saySignal = defineSignal<[Line]>(SAY_SIGNAL);

/** The id of every workflow that belongs to a conversation starts with this. No key holds a slash. */
export const childPrefix = (key: string): string => `${key}/`;
export const turnWorkflowId = (key: string, number: number): string => `${childPrefix(key)}turn-${number}`;
export const documentWorkflowId = (key: string, id: string): string => `${childPrefix(key)}document-${id}`;
export const speechWorkflowId = (key: string, number: number): string =>
  `${childPrefix(key)}speech-${number}`;
export const watchScheduleId = (key: string, id: string): string => `${childPrefix(key)}watch-${id}`;

import { randomUUID } from "node:crypto";
import {
  type ConversationClient,
  type SearchOptions,
  SoundcheckError,
  type Turn,
  type TurnEvent,
} from "../../client/index.js";
import { retrying } from "../retrying.js";

export interface Following {
  search: SearchOptions;
  /** Aborting it cancels the turn. */
  signal: AbortSignal;
  onEvent(event: TurnEvent): void;
  onConnection?(connected: boolean): void;
}

const CANCEL_MS = 5_000;

/** Asks exactly once, however often the request must be sent, and returns the ended turn. */
export async function askAndFollow(
  conversation: ConversationClient,
  question: string | Blob,
  { search, signal, onEvent, onConnection }: Following,
): Promise<Turn> {
  signal.throwIfAborted();
  const idempotencyKey = randomUUID();
  // The request itself is not aborted: only its reply names the turn to cancel.
  const { id } = await retrying(() => conversation.submit(question, { ...search, idempotencyKey }), signal);
  try {
    for await (const event of conversation.events(id, { signal, onConnection })) {
      onEvent(event);
      if (event.event === "end") return event.data;
    }
    return await conversation.turn(id, { signal });
  } catch (error) {
    if (!signal.aborted) throw error;
    return conversation.cancel(id, { signal: AbortSignal.timeout(CANCEL_MS) }).catch(() => {
      throw new SoundcheckError("The turn could not be cancelled, as the server does not answer.", 0);
    });
  }
}

import { randomUUID } from "node:crypto";
import {
  type ConversationClient,
  type ReportOptions,
  type SearchOptions,
  SoundcheckError,
  type Turn,
  type TurnEvent,
} from "../../client/index.js";
import { retrying } from "../../client/retry.js";
import { EXIT, Failure } from "../failure.js";

export interface Following {
  /** Aborting it cancels the turn. */
  signal: AbortSignal;
  onEvent(event: TurnEvent): void;
  onConnection?(connected: boolean): void;
}

const CANCEL_MS = 5_000;

/** Asks exactly once, however often the request must be sent, and returns the turn's id. */
export async function submitOnce(
  conversation: ConversationClient,
  question: string | Blob,
  options: SearchOptions & ReportOptions,
  signal: AbortSignal,
): Promise<string> {
  signal.throwIfAborted();
  const idempotencyKey = randomUUID();
  // The request itself is not aborted: only its reply names the turn to cancel.
  const turn = await retrying(() => conversation.submit(question, { ...options, idempotencyKey }), {
    signal,
  });
  return turn.id;
}

/** Returns the turn once it has ended, or its outline waits. */
export async function followTurn(
  conversation: ConversationClient,
  id: string,
  { signal, onEvent, onConnection }: Following,
): Promise<Turn> {
  try {
    return await conversation.follow(id, { signal, onEvent, onConnection });
  } catch (error) {
    if (!signal.aborted) throw error;
    return conversation.cancel(id, { signal: AbortSignal.timeout(CANCEL_MS) }).catch(() => {
      throw new SoundcheckError("The turn could not be cancelled, as the server does not answer.", 0);
    });
  }
}

export function requireDone({ status, error }: Turn, signal: AbortSignal): void {
  signal.throwIfAborted();
  if (status !== "done" && status !== "waiting")
    throw new Failure(error ?? `The turn was ${status}.`, EXIT.failedTurn);
}

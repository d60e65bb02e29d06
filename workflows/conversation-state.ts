import { EMPTY_MEMORY, type Memory } from "../lib/conversation/memory.js";
import type { ConversationSnapshot, Question, Transcript } from "../lib/conversation/messages.js";

/** What a conversation remembers of the signals that it was sent. */
export interface SignalLog {
  /** No turn up to this number can be a second delivery of a signal still to come. */
  seenUpTo: number;
  refused: string[];
}

const KEPT_REFUSALS = 5;

/** A conversation's queue and memory. */
export class ConversationState {
  /** What `question` signals held, oldest first, until each is queued or refused. */
  readonly signals: unknown[] = [];
  /** Whether the archive holds turns that this state does not. */
  isBehind = false;

  constructor(
    public snapshot: ConversationSnapshot | null,
    readonly signalLog: SignalLog = { seenUpTo: 0, refused: [] },
  ) {}

  get needsAttention(): boolean {
    return this.signals.length > 0 || this.isBehind;
  }

  get transcript(): Transcript {
    const { summary, exchanges, gaps } = this.snapshot?.memory ?? EMPTY_MEMORY;
    return {
      summary,
      exchanges: exchanges.map(({ turn, question, answer, score }) => ({
        number: turn,
        question,
        answer,
        score,
      })),
      gaps,
      refused: this.signalLog.refused,
    };
  }

  /** A question that is not the next in line shows that a signal was lost, or that this workflow is new. */
  enqueue(question: Question): void {
    const { snapshot } = this;
    if (snapshot?.queue.some(({ turnId }) => turnId === question.turnId)) return;
    if (snapshot?.conversationId === question.conversationId && question.number === snapshot.lastTurn + 1) {
      snapshot.queue.push(question);
      snapshot.lastTurn++;
    } else this.isBehind = true;
  }

  refuse(reason: string): void {
    this.signalLog.refused = [...this.signalLog.refused, reason].slice(-KEPT_REFUSALS);
  }

  catchUp(archived: ConversationSnapshot): void {
    this.snapshot = archived;
    this.signalLog.seenUpTo = archived.lastTurn;
    this.isBehind = false;
  }

  /** A turn that changed nothing brings no memory. One that a catch-up has passed brings only an older one. */
  finishTurn({ turnId }: Question, memory: Memory | null): void {
    const { snapshot } = this;
    if (snapshot?.queue[0]?.turnId !== turnId) return;
    snapshot.queue.shift();
    snapshot.memory = memory ?? snapshot.memory;
  }
}

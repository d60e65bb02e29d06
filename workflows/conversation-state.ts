import type { Memory } from "../lib/conversation/memory.js";
import type { ConversationSnapshot, Question } from "../lib/conversation/messages.js";

/** A conversation's queue and memory. The archive settles every doubt. */
export class ConversationState {
  #known: ConversationSnapshot | null;
  /** Signals wait here, so that none is overwritten while the archive is being read. */
  readonly #inbox: Question[] = [];

  constructor(carried: ConversationSnapshot | null) {
    this.#known = carried;
  }

  get hasWork(): boolean {
    return this.#inbox.length > 0 || this.#known?.queue.length !== 0;
  }

  get snapshot(): ConversationSnapshot | null {
    return this.#known;
  }

  receive(question: Question): void {
    this.#inbox.push(question);
  }

  /**
   * Queues the questions received. False if one is neither queued nor the next in line: a signal was
   * lost or repeated, the workflow is new, or the database was restored. Then `adopt` the archive.
   */
  admit(): boolean {
    const received = this.#inbox.splice(0);
    const known = this.#known;
    if (!known) return false;
    return received.every((question) => {
      if (known.queue.some(({ turnId }) => turnId === question.turnId)) return true;
      if (question.conversationId !== known.conversationId || question.number !== known.lastTurn + 1)
        return false;
      known.queue.push(question);
      known.lastTurn++;
      return true;
    });
  }

  adopt(archive: ConversationSnapshot): void {
    this.#known = archive;
  }

  /** Takes the first question off the queue. A turn that changed nothing leaves no memory. */
  finishTurn(memory: Memory | null): void {
    if (!this.#known) return;
    this.#known.queue.shift();
    this.#known.memory = memory ?? this.#known.memory;
  }
}

/** Bounds concurrent calls. Waiting users take turns, so one user's backlog never delays another's first call. */
export class FairLimit {
  #free: number;
  /** In the order that users will next be served. */
  readonly #waiting = new Map<string, Set<() => void>>();

  constructor(concurrency: number) {
    this.#free = concurrency;
  }

  async run<Result>(user: string, signal: AbortSignal, call: () => Promise<Result>): Promise<Result> {
    signal.throwIfAborted();
    if (this.#free > 0) this.#free--;
    else await this.#wait(user, signal);
    try {
      return await call();
    } finally {
      this.#release();
    }
  }

  #wait(user: string, signal: AbortSignal): Promise<void> {
    const queue = this.#waiting.get(user) ?? new Set();
    this.#waiting.set(user, queue);
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        queue.delete(start);
        if (queue.size === 0) this.#waiting.delete(user);
        reject(signal.reason);
      };
      const start = (): void => {
        signal.removeEventListener("abort", leave);
        resolve();
      };
      signal.addEventListener("abort", leave, { once: true });
      queue.add(start);
    });
  }

  #release(): void {
    const [next] = this.#waiting;
    const [start] = next?.[1] ?? [];
    if (!next || !start) {
      this.#free++;
      return;
    }
    const [user, queue] = next;
    queue.delete(start);
    this.#waiting.delete(user);
    if (queue.size > 0) this.#waiting.set(user, queue);
    start();
  }
}

/** Bounds concurrent calls. Waiting users take turns, so one user's backlog never delays another's first call. */
export class FairLimit {
  readonly #concurrency: () => number;
  #open = 0;
  /** In the order that users will next be served. */
  readonly #waiting = new Map<string, Set<() => void>>();

  /** The limit is asked for each time, since a vendor's replies can change it. */
  constructor(concurrency: () => number) {
    this.#concurrency = concurrency;
  }

  async run<Result>(user: string, signal: AbortSignal, call: () => Promise<Result>): Promise<Result> {
    signal.throwIfAborted();
    if (this.#hasRoom() && this.#waiting.size === 0) this.#open++;
    else await this.#wait(user, signal);
    try {
      return await call();
    } finally {
      this.#open--;
      this.#admit();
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

  #hasRoom(): boolean {
    return this.#open < this.#concurrency();
  }

  #admit(): void {
    for (const [user, queue] of this.#waiting) {
      const [start] = queue;
      if (!start || !this.#hasRoom()) return;
      queue.delete(start);
      this.#waiting.delete(user);
      if (queue.size > 0) this.#waiting.set(user, queue);
      this.#open++;
      start();
    }
  }
}

import { ProviderError } from "../error.js";

export interface Patience {
  firstTokenMs: number;
  idleMs: number;
  overallMs: number;
}

/** Time for the usage to follow the last token, and for the connection to be left fit for reuse. */
const CLOSING_MS = 1_000;

/** Tells a slow model from a stuck one, across all the calls of one request. */
export class Deadlines {
  private readonly overall: NodeJS.Timeout;
  private next: NodeJS.Timeout | undefined;
  private call = new AbortController();
  private readonly abortCall = (): void => this.call.abort(this.caller.reason);

  constructor(
    private readonly patience: Patience,
    private readonly caller: AbortSignal,
  ) {
    this.overall = this.expireAfter(patience.overallMs, "did not finish within", "MODEL_TIMEOUT_SECONDS");
    caller.addEventListener("abort", this.abortCall);
  }

  /** The signal for the next call. */
  begin(): AbortSignal {
    this.caller.throwIfAborted();
    this.call = new AbortController();
    this.expect(this.patience.firstTokenMs, "did not begin to answer within", "MODEL_FIRST_TOKEN_SECONDS");
    return this.call.signal;
  }

  sawToken(): void {
    this.expect(this.patience.idleMs, "fell silent for", "MODEL_IDLE_SECONDS");
  }

  sawEnding(): void {
    clearTimeout(this.next);
    this.next = setTimeout(() => this.call.abort(), CLOSING_MS);
  }

  clear(): void {
    clearTimeout(this.overall);
    clearTimeout(this.next);
    this.caller.removeEventListener("abort", this.abortCall);
  }

  private expect(ms: number, what: string, setting: string): void {
    clearTimeout(this.next);
    this.next = this.expireAfter(ms, what, setting);
  }

  private expireAfter(ms: number, what: string, setting: string): NodeJS.Timeout {
    const message = `The model ${what} ${ms / 1000} s. If it is only slow, raise ${setting}.`;
    return setTimeout(() => this.call.abort(new ProviderError("openai", "timeout", message)), ms);
  }
}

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
  private readonly request = new AbortController();
  private readonly overall: NodeJS.Timeout;
  private call = new AbortController();
  private next: NodeJS.Timeout | undefined;

  constructor(
    private readonly patience: Patience,
    private readonly caller: AbortSignal,
  ) {
    const { overallMs } = patience;
    this.overall = expire(this.request, overallMs, "did not finish within", "MODEL_TIMEOUT_SECONDS");
  }

  /** The signal for the next call. */
  begin(): AbortSignal {
    this.call = new AbortController();
    this.expect(this.patience.firstTokenMs, "did not begin to answer within", "MODEL_FIRST_TOKEN_SECONDS");
    return AbortSignal.any([this.caller, this.request.signal, this.call.signal]);
  }

  sawToken(): void {
    this.expect(this.patience.idleMs, "fell silent for", "MODEL_IDLE_SECONDS");
  }

  sawEnding(): void {
    clearTimeout(this.next);
    this.next = setTimeout(() => this.call.abort(), CLOSING_MS);
  }

  /** Also closes a reply that was left unread. */
  end(): void {
    clearTimeout(this.overall);
    clearTimeout(this.next);
    this.request.abort();
  }

  private expect(ms: number, what: string, setting: string): void {
    clearTimeout(this.next);
    this.next = expire(this.call, ms, what, setting);
  }
}

function expire(controller: AbortController, ms: number, what: string, setting: string): NodeJS.Timeout {
  const message = `The model ${what} ${ms / 1000} s. If it is only slow, raise ${setting}.`;
  return setTimeout(() => controller.abort(new ProviderError("openai", "timeout", message)), ms);
}

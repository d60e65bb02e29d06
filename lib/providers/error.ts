export type FailureKind =
  | "rate-limit"
  | "unavailable"
  | "timeout"
  | "bad-output"
  | "auth"
  | "quota"
  /** The user's own quota of tokens, not the account's. */
  | "user-quota"
  | "too-large"
  | "truncated"
  | "refused"
  | "rejected";

const WORTH_RETRYING: ReadonlySet<FailureKind> = new Set([
  "rate-limit",
  "unavailable",
  "timeout",
  "bad-output",
]);

export interface TokenUsage {
  inputTokens: number;
  outputTokens: number;
}

export interface FailureDetails {
  /** The delay that the vendor asked for. */
  retryAfterMs?: number;
  /** What the failed call was charged all the same. */
  usage?: TokenUsage;
}

/**
 * The only error that an adapter throws, apart from its signal's own reason.
 * It keeps no cause, since SDK errors can hold the key. Its message is shown to users.
 */
export class ProviderError extends Error {
  override readonly name = "ProviderError";

  constructor(
    readonly provider: string,
    readonly kind: FailureKind,
    message: string,
    readonly details: FailureDetails = {},
  ) {
    super(message);
  }

  get retryable(): boolean {
    return WORTH_RETRYING.has(this.kind);
  }
}

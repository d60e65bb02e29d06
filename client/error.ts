import type { Problem } from "../lib/contract/status.js";

/** The server refused a request, or (with status 0) could not be reached. */
export class SoundcheckError extends Error {
  override readonly name = "SoundcheckError";

  constructor(
    message: string,
    readonly status: number,
    readonly retryAfterMs: number | null = null,
  ) {
    super(message);
  }

  /** Whether the same request may succeed later. */
  get temporary(): boolean {
    return this.status === 0 || this.status === 429 || this.status >= 502;
  }

  static async from(response: Response): Promise<SoundcheckError> {
    const problem: Partial<Problem> | null = await response.json().catch(() => null);
    const seconds = Number(response.headers.get("retry-after") ?? Number.NaN);
    return new SoundcheckError(
      problem?.detail ?? `The server answered ${response.status}.`,
      response.status,
      Number.isNaN(seconds) ? null : seconds * 1000,
    );
  }
}

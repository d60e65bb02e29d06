/** A write that the stored state does not allow. Its message says why, to the person who asked. */
export class RefusedError extends Error {
  override readonly name = "RefusedError";

  constructor(
    readonly reason: "conflict" | "mismatch" | "too-many" | "too-large",
    message: string,
    /** For `too-many`: when it is worth asking again. */
    readonly retryAfterSeconds = 5,
  ) {
    super(message);
  }
}

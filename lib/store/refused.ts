/** A write that the stored state does not allow. Its message says why, to the person who asked. */
export class RefusedError extends Error {
  override readonly name = "RefusedError";

  constructor(
    readonly reason: "conflict" | "mismatch" | "too-many",
    message: string,
  ) {
    super(message);
  }
}

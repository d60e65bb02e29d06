import { SoundcheckError } from "../../client/index.js";

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof SoundcheckError && error.status === status;
}

/** A conversation exists only once something was added to it. Until then the page shows it as empty. */
export async function unlessMissing<Reply>(request: Promise<Reply>): Promise<Reply | null> {
  try {
    return await request;
  } catch (error) {
    if (hasStatus(error, 404)) return null;
    throw error;
  }
}

import { constants } from "node:os";
import { SoundcheckError } from "../client/error.js";
import { SettingsError } from "../lib/config/settings.js";

export const EXIT = {
  ok: 0,
  error: 1,
  usage: 2,
  unreachable: 3,
  refusedFile: 4,
  failedTurn: 5,
  notValidated: 6,
  denied: 7,
} as const;

/** A failure with an exit code of its own. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly exitCode: number,
  ) {
    super(message);
  }
}

export class UsageError extends Failure {
  constructor(message: string) {
    super(message, EXIT.usage);
  }
}

export class Interrupted extends Failure {
  constructor(signal: NodeJS.Signals = "SIGINT") {
    super("Interrupted.", 128 + constants.signals[signal]);
  }
}

export function exitCodeOf(error: unknown): number {
  if (error instanceof Failure) return error.exitCode;
  if (error instanceof SettingsError) return EXIT.usage;
  if (!(error instanceof SoundcheckError)) return EXIT.error;
  if (error.status === 0 || error.status >= 502) return EXIT.unreachable;
  if (error.status === 401 || error.status === 403) return EXIT.denied;
  return [400, 413, 422].includes(error.status) ? EXIT.usage : EXIT.error;
}

/** What to tell a person about an error. */
export function explain(error: unknown): string {
  if (error instanceof SoundcheckError && error.status === 401) {
    return "The server needs a valid token in SOUNDCHECK_TOKEN. `soundcheck token create --user NAME` makes one.";
  }
  if (!(error instanceof Error)) return String(error);
  return error.message || ((error as NodeJS.ErrnoException).code ?? error.name);
}

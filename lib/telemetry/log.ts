import { destination, type Logger, pino } from "pino";

export type Log = Logger;

/** JSON lines on standard error. */
export function createLog(level: string): Log {
  return pino(
    { level, base: { pid: process.pid }, serializers: { error: describe } },
    destination({ dest: 2, sync: true }),
  );
}

/** Only the name, message and stack: errors of drivers and SDKs carry requests, and those carry keys. */
function describe(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  return { name: error.name, message: error.message, stack: error.stack };
}

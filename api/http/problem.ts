import { STATUS_CODES } from "node:http";
import type { ErrorRequestHandler } from "express";
import type { Problem } from "../../lib/contract/status.js";
import { isDatabaseOutage } from "../../lib/store/database.js";
import { RefusedError } from "../../lib/store/refused.js";
import type { Log } from "../../lib/telemetry/log.js";
import { isTemporalOutage } from "../../lib/temporal/temporal.js";

/** A request that cannot be served. `detail` names the cause and the fix. */
export class HttpProblem extends Error {
  constructor(
    readonly status: number,
    detail: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(detail);
  }
}

export function unavailable(detail: string): HttpProblem {
  return new HttpProblem(503, detail, { "retry-after": "2" });
}

/** Answers every failure with an RFC 9457 problem document. */
export function problemHandler(log: Log): ErrorRequestHandler {
  return (error: unknown, request, response, _next) => {
    const known = problemOf(error);
    if (!known && !response.destroyed) log.error({ error, method: request.method }, "A request failed");
    // A stream that has begun can only be cut. Its client reconnects and catches up.
    if (response.headersSent) return void response.destroy();
    const { status, message, headers } =
      known ?? new HttpProblem(500, "Something went wrong. The API's log has the cause.");
    const problem: Problem = {
      type: "about:blank",
      title: STATUS_CODES[status] ?? "Error",
      status,
      detail: message,
    };
    response.status(status).set(headers).type("application/problem+json").json(problem);
  };
}

function problemOf(error: unknown): HttpProblem | null {
  if (error instanceof HttpProblem) return error;
  if (error instanceof RefusedError) {
    const status = { conflict: 409, mismatch: 422, "too-many": 429, "too-large": 413 }[error.reason];
    return new HttpProblem(
      status,
      error.message,
      status === 429 ? { "retry-after": String(error.retryAfterSeconds) } : {},
    );
  }
  if (error instanceof URIError)
    return new HttpProblem(400, "The address is not valid percent-encoded UTF-8.");
  if (isTemporalOutage(error)) return unavailable("Temporal cannot be reached. Try again shortly.");
  if (isDatabaseOutage(error)) return unavailable("Postgres cannot be reached. Try again shortly.");
  // Express and its parsers mark the faults that are the client's.
  const { status, message } = Object(error) as { status?: number; message?: string };
  return status && status >= 400 && status < 500
    ? new HttpProblem(status, `The request was refused: ${message}.`)
    : null;
}

import type { Request, Response } from "express";
import type { z } from "zod";
import type { Backend } from "../../lib/temporal/backend.js";
import type { Caller } from "./access.js";

export interface Call<Query = unknown, Body = unknown> extends Backend {
  request: Request;
  response: Response;
  caller: Caller;
  query: Query;
  /** Reads and checks the JSON body. */
  body(): Promise<Body>;
  /** Aborts when the client leaves or the server stops. */
  signal: AbortSignal;
}

export interface Reply {
  description: string;
  schema?: z.ZodType;
  /** Default: JSON. */
  types?: string[];
}

/** One operation. The same object checks its requests and describes it in `openapi.json`. */
export interface Route<Query = unknown, Body = unknown> {
  operation: string;
  method: "get" | "post" | "put" | "delete";
  /** With parameters as OpenAPI writes them: `/v1/users/{user}`. */
  path: string;
  summary: string;
  /** Who may call it once tokens are in use. Default: any token, which reaches only its own `{user}`. */
  access?: "anyone" | "admin";
  /** Whether it holds its connection open, and so counts against the limit on streams. */
  streams?: boolean;
  query?: z.ZodType<Query>;
  headers?: Record<string, z.ZodType>;
  body?: z.ZodType<Body>;
  /** Media types of a file that it takes as its body. */
  upload?: string[];
  replies: Record<number, Reply>;
  handle(call: Call<Query, Body>): Promise<unknown> | unknown;
}

/** Gives the handler the types of its own schemas. */
export function route<Query, Body>(definition: Route<Query, Body>): Route {
  return definition;
}

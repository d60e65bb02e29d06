import { type Request, type Response, Router } from "express";
import { requireOwnName } from "../../lib/store/names.js";
import type { Backend } from "../../lib/temporal/backend.js";
import { type Gate, NOBODY } from "./access.js";
import { parse, readJson } from "./parse.js";
import { HttpProblem } from "./problem.js";
import { Quotas } from "./quotas.js";
import type { Route } from "./route.js";

/** Every route passes the same steps: who calls, may they, is it well formed, and only then its handler. */
export function mountRoutes(
  routes: readonly Route[],
  backend: Backend,
  gate: Gate,
  stopping: AbortSignal,
): Router {
  const router = Router();
  const quotas = new Quotas(backend.settings);

  async function serve(route: Route, request: Request, response: Response): Promise<void> {
    const signal = untilClosed(response, stopping);
    response.once("close", () => backend.metrics.answered(route.operation, response.statusCode));
    const caller = route.access === "anyone" ? NOBODY : await gate.admit(request, route.access);
    quotas.countRequest(caller);
    if (route.streams) quotas.countStream(caller, response);
    const { user, topic } = request.params as Partial<Record<string, string>>;
    if (user) await requireOwnName(backend.database, { user, topic });
    const query = route.query && parse(route.query, request.query, "The query");
    const body = async (): Promise<unknown> =>
      route.body &&
      parse(
        route.body,
        await readJson(request, response, route.body.safeParse(undefined).success),
        "The body",
      );
    response.set("cache-control", "no-store");
    await route.handle({ ...backend, request, response, caller, query, body, signal });
  }

  for (const route of routes) {
    router[route.method](expressPath(route.path), (request, response) => serve(route, request, response));
  }
  for (const path of new Set(routes.map((route) => route.path))) {
    const allow = routes
      .flatMap((route) => (route.path === path ? route.method.toUpperCase() : []))
      .join(", ");
    router.all(expressPath(path), ({ method }) => {
      throw new HttpProblem(405, `${method} is not allowed here. Use ${allow}.`, { allow });
    });
  }
  return router;
}

function expressPath(path: string): string {
  return path.replace(/\{(\w+)\}/g, ":$1");
}

/** Not `AbortSignal.any`, which on Node 20 leaks for as long as `stopping` lives. */
function untilClosed(response: Response, stopping: AbortSignal): AbortSignal {
  const controller = new AbortController();
  const abort = (): void => {
    stopping.removeEventListener("abort", abort);
    controller.abort();
  };
  stopping.addEventListener("abort", abort);
  response.once("close", abort);
  if (stopping.aborted || response.destroyed) abort();
  return controller.signal;
}

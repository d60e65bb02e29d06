import { z } from "zod";
import { type Status, statusSchema } from "../../lib/contract/status.js";
import { VERSION } from "../../lib/package.js";
import { backlog } from "../../lib/store/turns/backlog.js";
import { workerReports } from "../../lib/store/workers.js";
import { inspectConversation } from "../../lib/temporal/inspect.js";
import { unavailable } from "../http/problem.js";
import { type Call, type Route, route } from "../http/route.js";

const okReply = { description: "Yes.", schema: z.object({ status: z.literal("ok") }) };

export const serviceRoutes: Route[] = [
  route({
    operation: "isAlive",
    method: "get",
    path: "/healthz",
    summary: "Whether this process is alive.",
    access: "anyone",
    replies: { 200: okReply },
    handle: ({ response }) => response.json({ status: "ok" }),
  }),

  route({
    operation: "isReady",
    method: "get",
    path: "/readyz",
    summary: "Whether a question would be answered now: Postgres, Temporal and a worker are up.",
    access: "anyone",
    replies: { 200: okReply },
    async handle({ database, temporal, response }) {
      const [{ workers }] = await Promise.all([workerReports(database), temporal.ping()]);
      if (workers === 0) throw unavailable("No worker is running. Start one with `soundcheck worker`.");
      response.json({ status: "ok" });
    },
  }),

  route({
    operation: "getStatus",
    method: "get",
    path: "/v1/status",
    summary: "The providers in use, and what would improve them.",
    replies: { 200: { description: "The status.", schema: statusSchema } },
    async handle({ database, settings, caller, response }) {
      const status: Status = {
        version: VERSION,
        ...(await workerReports(database)),
        threshold: settings.VALIDATION_THRESHOLD,
        authentication: caller.tokenId !== null,
        user: caller.user,
        temporalUiUrl: settings.TEMPORAL_UI_URL ?? null,
      };
      response.json(status);
    },
  }),

  route({
    operation: "getMetrics",
    method: "get",
    path: "/metrics",
    summary: "Prometheus metrics.",
    access: "admin",
    replies: { 200: { description: "The metrics.", types: ["text/plain"] } },
    async handle(call) {
      const { registry } = call.metrics;
      // During an outage the gauges keep their last values, and the rest is still worth having.
      await measureBacklog(call).catch(() => {});
      call.response.type(registry.contentType).send(await registry.metrics());
    },
  }),
];

async function measureBacklog({ database, temporal, metrics }: Call): Promise<void> {
  const { oldest, ...totals } = await backlog(database);
  const inspections = await Promise.all(
    oldest.map(({ key, number }) => inspectConversation(temporal, key, { runningTurn: number })),
  );
  metrics.setBacklog({ ...totals, stuckWorkflows: inspections.filter(({ stuck }) => stuck).length });
}

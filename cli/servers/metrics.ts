import { once } from "node:events";
import { createServer } from "node:http";
import { SettingsError } from "../../lib/config/settings.js";
import type { Backend } from "../../lib/temporal/backend.js";

/** `/metrics`, `/healthz` and `/readyz` for a worker, which has no API of its own. Returns what stops it. */
export async function serveMetrics(
  { settings, metrics: { registry } }: Backend,
  isReady: () => boolean,
): Promise<() => Promise<void>> {
  const server = createServer(async (request, response) => {
    const path = request.url?.split("?")[0];
    if (path === "/metrics") {
      const text = await registry.metrics();
      response.setHeader("content-type", registry.contentType).end(text);
    } else if (path === "/healthz" || path === "/readyz") {
      const isOk = path === "/healthz" || isReady();
      response.writeHead(isOk ? 200 : 503, { "content-type": "application/json" });
      response.end(JSON.stringify({ status: isOk ? "ok" : "not-ready" }));
    } else {
      response.writeHead(404).end();
    }
  });
  const port = settings.WORKER_METRICS_PORT;
  await once(server.listen(port, settings.HOST), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    throw new SettingsError([`WORKER_METRICS_PORT ${port} cannot be listened on (${code})`]);
  });
  return async () => {
    const closed = once(server.close(), "close");
    server.closeAllConnections();
    await closed;
  };
}

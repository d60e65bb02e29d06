import { once } from "node:events";
import { createServer } from "node:http";
import { SettingsError } from "../../lib/config/settings.js";
import type { Backend } from "../../lib/temporal/backend.js";

/** `/metrics` and `/healthz` for a worker, which has no API of its own. Returns what stops it. */
export async function serveMetrics({
  settings,
  metrics: { registry },
}: Backend): Promise<() => Promise<void>> {
  const server = createServer(async (request, response) => {
    const path = request.url?.split("?")[0];
    if (path === "/metrics") {
      const text = await registry.metrics();
      response.setHeader("content-type", registry.contentType).end(text);
    } else if (path === "/healthz") {
      response.setHeader("content-type", "application/json").end(JSON.stringify({ status: "ok" }));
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

import { once, setMaxListeners } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import express from "express";
import { isLoopback } from "../lib/config/fields.js";
import { SettingsError } from "../lib/config/settings.js";
import type { Backend } from "../lib/temporal/backend.js";
import { Gate } from "./http/access.js";
import { corsHeaders } from "./http/cors.js";
import { mountRoutes } from "./http/mount.js";
import { HttpProblem, problemHandler } from "./http/problem.js";
import { securityHeaders, webPage } from "./page.js";
import { apiReference } from "./reference.js";
import { ROUTES } from "./routes/index.js";

export interface RunningApi {
  url: string;
  /** Lets requests finish. Streams end, for their clients to resume elsewhere. */
  stop(): Promise<void>;
}

const DRAIN_MS = 5_000;
/** Longer than a load balancer's idle minute, so that it is never sent a connection being closed. */
const KEEP_ALIVE_MS = 65_000;

export async function startApi(backend: Backend): Promise<RunningApi> {
  const { settings, database, log } = backend;
  const gate = new Gate(database, settings);
  if (!isLoopback(settings.HOST) && !(await gate.needsToken())) {
    throw new SettingsError([
      `HOST=${settings.HOST} is not loopback, and no token exists. Run \`soundcheck token create --user NAME\` first`,
    ]);
  }

  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const app = express()
    .set("etag", false)
    .use(securityHeaders, gate.refuseOtherSites, corsHeaders(settings))
    .use(mountRoutes(ROUTES, backend, gate, stopping.signal), apiReference(), webPage())
    .use(() => {
      throw new HttpProblem(404, "There is no such route. /openapi.json lists them.");
    })
    .use(problemHandler(log));
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, app);
  const url = await listen(server, settings.HOST, settings.PORT);
  log.info({ url }, "API ready");

  return {
    url,
    async stop() {
      const closed = once(server.close(), "close");
      stopping.abort();
      const closeIdle = setInterval(() => server.closeIdleConnections(), 50);
      const closeAll = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await closed;
      clearInterval(closeIdle);
      clearTimeout(closeAll);
    },
  };
}

async function listen(server: Server, host: string, port: number): Promise<string> {
  try {
    await once(server.listen({ host, port, backlog: 2_048 }), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new SettingsError([
      code === "EADDRINUSE"
        ? `PORT ${port} is in use. Stop what listens there, which may be another Soundcheck, or choose another`
        : `HOST and PORT cannot be listened on (${code})`,
    ]);
  }
  return `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

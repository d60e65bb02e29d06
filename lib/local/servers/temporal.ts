import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Report } from "../programs/cache.js";
import { ensureTemporal } from "../programs/temporal.js";
import { freePort, LOOPBACK } from "../system/ports.js";
import type { Launch } from "./launch.js";
import type { ServerKind } from "./shared-server.js";
import { httpPortAt } from "./temporal-admin.js";

const DATABASE = "temporal.db";
/** Present until the first start has ended: Temporal cannot open a database whose set-up was cut short. */
const UNFINISHED = "unfinished";

const DYNAMIC_CONFIG = [
  // The default rate adds a flat 100 ms to every step of a workflow.
  "history.transferProcessorMaxPollRPS=1000",
  // A closed run is deleted only once these queues have noted its close, by default every 30 s.
  'history.transferProcessorUpdateAckInterval="1s"',
  'history.visibilityProcessorUpdateAckInterval="1s"',
  "system.enableActivityEagerExecution=true",
  // When tasks queue up, users take turns: each workflow has its user as its fairness key.
  "matching.enableFairness=true",
  "frontend.enableServerVersionCheck=false",
];

export function temporalServer(home: string, namespace: string, report: Report): ServerKind {
  const folder = join(home, "temporal");
  return {
    usualPorts: { port: [7233], uiPort: [8233] },
    async prepare(choices) {
      const program = await ensureTemporal(report);
      if (existsSync(join(folder, UNFINISHED))) rmSync(folder, { recursive: true });
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      if (!existsSync(join(folder, DATABASE))) writeFileSync(join(folder, UNFINISHED), "");
      const port = await freePort(...choices.port);
      const uiPort = await freePort(...choices.uiPort);
      return {
        program,
        args: [
          ...["server", "start-dev", `--ip=${LOOPBACK}`, `--port=${port}`, `--ui-port=${uiPort}`],
          `--http-port=${await freePort()}`,
          ...[`--db-filename=${join(folder, DATABASE)}`, "--sqlite-pragma=journal_mode=WAL"],
          ...[`--namespace=${namespace}`, "--log-level=error"],
          ...DYNAMIC_CONFIG.map((value) => `--dynamic-config-value=${value}`),
        ],
        // Its heap is small, so Go's default would spend much of the server's time collecting garbage.
        env: { HOME: folder, TEMPORAL_VERSION_CHECK_DISABLED: "1", GOGC: "400", GOMEMLIMIT: "1GiB" },
        folder,
        stopSignal: "SIGTERM",
        port,
        uiPort,
      };
    },
    async isReady(launch, log) {
      // The banner comes a second after the server answers, so the server is asked as well.
      const ready = /^(Temporal )?UI: +http/m.test(log) || (await answersAsItself(launch));
      if (ready) rmSync(join(folder, UNFINISHED), { force: true });
      return ready;
    },
  };
}

export function temporalAddressOf({ port }: Launch): string {
  return `${LOOPBACK}:${port}`;
}

export function temporalUiUrlOf({ uiPort }: Launch): string {
  return `http://${LOOPBACK}:${uiPort}`;
}

/** Two homes may reach for the usual port at once, but each draws its HTTP port at random. */
async function answersAsItself(launch: Launch): Promise<boolean> {
  const httpPort = await httpPortAt(temporalAddressOf(launch));
  return launch.args.includes(`--http-port=${httpPort}`);
}

import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Report } from "../programs/cache.js";
import { ensureTemporal } from "../programs/temporal.js";
import { freePort, LOOPBACK } from "../system/ports.js";
import type { Launch } from "./launch.js";
import type { ServerKind } from "./shared-server.js";

const USUAL_PORT = 7233;
const USUAL_UI_PORT = 8233;
const DATABASE = "temporal.db";
/** Present until the first start has ended: Temporal cannot open a database whose set-up was cut short. */
const UNFINISHED = "unfinished";
const ALREADY_EXISTS = 6;
const SECONDS_A_DAY = 86_400;

const DYNAMIC_CONFIG = [
  // The default rate adds a flat 100 ms to every step of a workflow.
  "history.transferProcessorMaxPollRPS=1000",
  "system.enableActivityEagerExecution=true",
  "frontend.enableServerVersionCheck=false",
];

export function temporalServer(home: string, namespace: string, report: Report): ServerKind {
  const folder = join(home, "temporal");
  return {
    async prepare(usualPorts) {
      const program = await ensureTemporal(report);
      if (existsSync(join(folder, UNFINISHED))) rmSync(folder, { recursive: true });
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      if (!existsSync(join(folder, DATABASE))) writeFileSync(join(folder, UNFINISHED), "");
      const port = await freePort(usualPorts ? USUAL_PORT : undefined);
      const uiPort = await freePort(port === USUAL_PORT ? USUAL_UI_PORT : undefined);
      return {
        program,
        args: [
          ...["server", "start-dev", `--ip=${LOOPBACK}`, `--port=${port}`, `--ui-port=${uiPort}`],
          ...[`--db-filename=${join(folder, DATABASE)}`, "--sqlite-pragma=journal_mode=WAL"],
          ...[`--namespace=${namespace}`, "--log-level=error"],
          ...DYNAMIC_CONFIG.map((value) => `--dynamic-config-value=${value}`),
        ],
        env: { HOME: folder, TEMPORAL_VERSION_CHECK_DISABLED: "1" },
        folder,
        stopSignal: "SIGTERM",
        port,
        uiPort,
      };
    },
    isReady: (log) => /^(Temporal )?UI: +http/m.test(log),
  };
}

export function temporalAddressOf({ port }: Launch): string {
  return `${LOOPBACK}:${port}`;
}

export function temporalUiUrlOf({ uiPort }: Launch): string {
  return `http://${LOOPBACK}:${uiPort}`;
}

/** Makes sure that the namespace exists, and keeps its closed runs for so many days. */
export async function setUpNamespace(
  launch: Launch,
  namespace: string,
  retentionDays: number,
): Promise<void> {
  rmSync(join(launch.folder, UNFINISHED), { force: true });
  // Loaded here, so that commands which only look for a running stack start quickly.
  const [{ Connection, isGrpcServiceError }, { msToTs }] = await Promise.all([
    import("@temporalio/client"),
    import("@temporalio/common"),
  ]);
  const retention = msToTs(retentionDays * SECONDS_A_DAY * 1000);
  const connection = await Connection.connect({ address: temporalAddressOf(launch) });
  const service = connection.workflowService;
  try {
    await service.registerNamespace({ namespace, workflowExecutionRetentionPeriod: retention });
  } catch (error) {
    if (!isGrpcServiceError(error) || error.code !== ALREADY_EXISTS) throw error;
    await service.updateNamespace({ namespace, config: { workflowExecutionRetentionTtl: retention } });
  } finally {
    await connection.close();
  }
}

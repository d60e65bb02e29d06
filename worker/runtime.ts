import {
  type Logger,
  makeTelemetryFilterString,
  type ReplayWorkerOptions,
  Runtime,
} from "@temporalio/worker";
import type { Settings } from "../lib/config/settings.js";
import { builtFile } from "../lib/package.js";
import type { Log } from "../lib/telemetry/log.js";
import { dataConverterOf } from "../lib/temporal/encryption.js";

export const WORKFLOW_BUNDLE = builtFile("workflow-bundle.js");
const ENCRYPTING_BUNDLE = builtFile("workflow-bundle-encrypting.js");

/** The workflows' code and the way to read their payloads: what running and replaying share. */
export function workflowOptions(
  settings: Settings,
): Pick<ReplayWorkerOptions, "workflowBundle" | "dataConverter"> {
  const codePath = settings.TEMPORAL_PAYLOAD_KEY.length > 0 ? ENCRYPTING_BUNDLE : WORKFLOW_BUNDLE;
  return { workflowBundle: { codePath }, dataConverter: dataConverterOf(settings) };
}

let installed = false;

/** Sends Temporal's logs to ours, and leaves signals to the command. The runtime is one a process. */
export function installRuntime(log: Log): void {
  if (installed) return;
  installed = true;
  const filter = makeTelemetryFilterString({ core: "ERROR", other: "ERROR" });
  Runtime.install({
    logger: bridge(log),
    shutdownSignals: [],
    telemetryOptions: { logging: { filter, forward: {} } },
  });
}

function bridge(log: Log): Logger {
  const LEVELS = { TRACE: "trace", DEBUG: "trace", INFO: "debug", WARN: "warn", ERROR: "error" } as const;
  const write: Logger["log"] = (level, message, { taskToken, ...details } = {}) =>
    log[LEVELS[level]](details, message);
  return {
    log: write,
    trace: (message, details) => write("TRACE", message, details),
    debug: (message, details) => write("DEBUG", message, details),
    info: (message, details) => write("INFO", message, details),
    warn: (message, details) => write("WARN", message, details),
    error: (message, details) => write("ERROR", message, details),
  };
}

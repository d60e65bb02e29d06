import { hostname } from "node:os";
import { fileURLToPath } from "node:url";
import type { History } from "@temporalio/common/lib/proto-utils";
import { historyToJSON } from "@temporalio/common/lib/proto-utils";

const CHECKOUT = fileURLToPath(new URL("../../../", import.meta.url));
/** Temporal names a process, and the task queue that is its alone, by its pid and host. */
const HOST = `@${hostname()}`;

/** A history with one event a line, and nothing that tells which machine made it. */
export function anonymousHistory(history: History): string {
  const { events } = JSON.parse(historyToJSON(history), (key, value) => {
    if (key === "stackTrace") return undefined;
    if (key === "data" && typeof value === "string") refuseTraces(Buffer.from(value, "base64").toString());
    return typeof value === "string" && value.includes(HOST) ? "recorder" : value;
  });
  return refuseTraces(`{"events":[\n${events.map((event) => JSON.stringify(event)).join(",\n")}\n]}\n`);
}

/** Without comments, psql's own commands, and the session settings that older servers do not know. */
export function portableDump(dump: string): string {
  const statements = dump
    .replace(/^(--( .*)?|\\(un)?restrict .*|SET \w+ = .*;)\n/gm, "")
    .replace(/;\n\n+/g, ";\n");
  return refuseTraces(statements.trimStart());
}

function refuseTraces(text: string): string {
  const trace = [CHECKOUT, HOST].find((name) => text.includes(name));
  if (trace) throw new Error(`A fixture would hold "${trace}".`);
  return text;
}

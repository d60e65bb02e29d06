#!/usr/bin/env node
import { CommanderError } from "commander";
import { EXIT, exitCodeOf, explain, Interrupted } from "./failure.js";
import { runProgram } from "./program.js";
import { flush, ignoreClosedPipes, reportError } from "./terminal/screen.js";

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.usage;
    return;
  }
  if (!(error instanceof Interrupted)) reportError(explain(error));
  process.exitCode = exitCodeOf(error);
}

async function run(): Promise<void> {
  const hasProxy = Object.entries(process.env).some(
    ([name, value]) => value && /^(https?|all)_proxy$/i.test(name),
  );
  // Only then, since its library takes a while to load.
  if (hasProxy) (await import("../lib/providers/proxy.js")).useProxy();
  await runProgram(process.argv.slice(2));
}

ignoreClosedPipes();
process.on("uncaughtException", (error) => {
  fail(error);
  process.exit();
});
await run().catch(fail);
await flush();
// An interrupted start may have left a download running.
process.exit();

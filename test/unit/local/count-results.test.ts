import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";

const file = (status: string, ...tests: string[]) => ({
  status,
  assertionResults: tests.map((status) => ({ status })),
});
const good = file("passed", "passed", "passed", "skipped");

test.each([
  ["a clean run", [good], 0, 0, "2 passed, 0 failed"],
  ["failed tests", [good, file("failed", "failed", "failed", "passed")], 0, 1, "3 passed, 2 failed"],
  ["files that do not load", [good, file("failed"), file("failed", "skipped")], 0, 1, "2 passed, 2 failed"],
  ["an unhandled error", [good], 0, 1, "2 passed, 1 failed"],
  ["a failed lint", [good], 1, 0, "2 passed, 1 failed"],
  ["a failed build, which leaves no report", null, 0, 1, "0 passed, 1 failed"],
])("CI counts %s", (_, testResults, lintCode, testCode, line) => {
  const folder = mkdtempSync(join(tmpdir(), "soundcheck-results-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "report"), testResults ? JSON.stringify({ testResults }) : "");

  const args = ["scripts/count-results.js", join(folder, "report"), `${lintCode}`, `${testCode}`];
  const { stdout, status } = spawnSync(process.execPath, args, { encoding: "utf8" });

  expect(stdout).toBe(`${line}\n`);
  expect(status).toBe(line.endsWith(" 0 failed") ? 0 : 1);
});

// Usage: count-results.js <Vitest's JSON report> <exit code of the lint> <exit code of the tests>
import { readFileSync } from "node:fs";

/** @typedef {{status: string, assertionResults: {status: string}[]}} TestFile */

const [reportFile = "", lintCode, testCode] = process.argv.slice(2);
/** @type {TestFile[]} */
const files = JSON.parse(readFileSync(reportFile, "utf8") || "{}").testResults ?? [];

/**
 * @param {TestFile[]} among
 * @param {string} status
 */
function count(among, status) {
  return among.flatMap((file) => file.assertionResults).filter((test) => test.status === status).length;
}

const passed = count(files, "passed");
// A file can fail with no failed test: it does not load, or one of its hooks throws.
const brokenFiles = files.filter((file) => file.status === "failed" && count([file], "failed") === 0).length;
// So can the run: the build fails, the servers do not start, or an error goes unhandled.
const brokenRun = testCode !== "0" || passed === 0 ? 1 : 0;
const failed = Math.max(count(files, "failed") + brokenFiles, brokenRun) + (lintCode === "0" ? 0 : 1);

console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;

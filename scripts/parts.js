import { chmodSync, cpSync, existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mustRun, root } from "./project.js";

/**
 * @typedef {object} Part
 * @property {string[]} inputs Files and folders. A change in any of them calls for a new build.
 * @property {string} output A file that the build leaves.
 * @property {() => Promise<void>} build
 */

const SERVER_FOLDERS = ["workflows", "activities", "worker", "api", "lib", "client", "cli"];
const COMMAND = "dist/cli/main.js";
const MIGRATIONS = "lib/store/migrations";
const WORKFLOW_BUNDLE = "dist/workflow-bundle.js";

/** @satisfies {Record<string, Part>} */
export const parts = {
  server: { inputs: [...SERVER_FOLDERS, "tsconfig.json"], output: COMMAND, build: buildServer },
  workflows: { inputs: ["workflows", "lib"], output: WORKFLOW_BUNDLE, build: bundleWorkflows },
  web: {
    inputs: ["web", "examples/harbour-bridge.md", "client", "lib"],
    output: "dist/web/index.html",
    build: () => mustRun("vite", ["build", "--config", "web/vite.config.ts", "--logLevel", "warn"]),
  },
};

async function buildServer() {
  // Types are checked by `npm run lint`.
  await mustRun("tsc", ["--noCheck"]);
  cpSync(join(root, MIGRATIONS), join(root, "dist", MIGRATIONS), { recursive: true });
  removeLeftovers();
  if (existsSync(join(root, COMMAND))) chmodSync(join(root, COMMAND), 0o755);
}

/** What was built from a source that is gone. A renamed migration would otherwise run twice. */
function removeLeftovers() {
  const built = filesIn("dist").filter((file) => /^(?!web\/).+\/.+\.(js|d\.ts|sql)$/.test(file));
  for (const file of built) {
    const source = join(root, file.replace(/\.(js|d\.ts)$/, ".ts"));
    if (!existsSync(source)) rmSync(join(root, "dist", file), { force: true });
  }
}

async function bundleWorkflows() {
  const { bundleWorkflowCode, DefaultLogger } = await import("@temporalio/worker");
  const { code } = await bundleWorkflowCode({
    workflowsPath: join(root, "dist/workflows/index.js"),
    workflowInterceptorModules: [join(root, "dist/workflows/unreadable-signals.js")],
    logger: new DefaultLogger("WARN"),
  });
  writeFileSync(join(root, WORKFLOW_BUNDLE), code);
}

/** @param {string} folder */
function filesIn(folder) {
  return readdirSync(join(root, folder), { recursive: true, encoding: "utf8" });
}

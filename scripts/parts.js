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
const ENCRYPTING_BUNDLE = "dist/workflow-bundle-encrypting.js";
const API_REFERENCE_FILES = [
  "swagger-ui.css",
  "swagger-ui-bundle.js",
  "swagger-ui-bundle.js.LICENSE.txt",
  "LICENSE",
  "NOTICE",
];

/** @satisfies {Record<string, Part>} */
export const parts = {
  server: { inputs: [...SERVER_FOLDERS, "tsconfig.json"], output: COMMAND, build: buildServer },
  workflows: { inputs: ["workflows", "lib"], output: WORKFLOW_BUNDLE, build: bundleWorkflows },
  web: {
    inputs: ["web", "examples/harbour-bridge.md", "client", "lib"],
    output: "dist/web/index.html",
    build: buildWeb,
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

async function buildWeb() {
  await mustRun("vite", ["build", "--config", "web/vite.config.ts", "--logLevel", "warn"]);
  for (const file of API_REFERENCE_FILES)
    cpSync(join(root, "node_modules/swagger-ui-dist", file), join(root, "dist/web/docs", file));
}

/** Twice, since a failure converter is fixed in the bundle, and without a key failures should stay legible. */
async function bundleWorkflows() {
  const { bundleWorkflowCode, DefaultLogger } = await import("@temporalio/worker");
  const converters = {
    [WORKFLOW_BUNDLE]: undefined,
    [ENCRYPTING_BUNDLE]: join(root, "dist/workflows/failure-converter.js"),
  };
  for (const [file, failureConverterPath] of Object.entries(converters)) {
    const { code } = await bundleWorkflowCode({
      workflowsPath: join(root, "dist/workflows/index.js"),
      workflowInterceptorModules: [join(root, "dist/workflows/unreadable-signals.js")],
      failureConverterPath,
      logger: new DefaultLogger("WARN"),
    });
    writeFileSync(join(root, file), code);
  }
}

/** @param {string} folder */
function filesIn(folder) {
  return readdirSync(join(root, folder), { recursive: true, encoding: "utf8" });
}

import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

// Loading the server takes seconds, so a worker keeps its modules from one file to the next.
const shared = { setupFiles: ["test/support/setup.ts"], isolate: false };

/** It counts the children of its process, so it needs one of its own. */
const READER = "test/integration/documents/reader.test.ts";

/** The package's installs take longest, so they begin first and no worker is left alone with them at the end. */
class InstallsFirst extends BaseSequencer {
  override async sort(files) {
    const isInstall = ({ moduleId }) => Number(moduleId.includes("/integration/package/"));
    return (await super.sort(files)).sort((a, b) => isInstall(b) - isInstall(a));
  }
}

export default defineConfig({
  test: {
    globalSetup: ["test/support/environment.ts"],
    // Many tests wait on a server, so one more worker than cores keeps a small machine busy.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    sequence: { sequencer: InstallsFirst },
    projects: [
      { test: { name: "reader", include: [READER], testTimeout: 120_000 } },
      { test: { name: "unit", include: ["test/unit/**/*.test.ts"], ...shared, testTimeout: 30_000 } },
      {
        test: {
          name: "workflows",
          include: ["test/workflows/*.test.ts"],
          ...shared,
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
      {
        test: {
          name: "integration",
          include: ["test/integration/**/*.test.ts"],
          exclude: [READER],
          ...shared,
          globalSetup: ["test/support/global-setup.ts"],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});

import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// Loading the server takes seconds, so a worker keeps its modules from one file to the next.
const shared = { setupFiles: ["test/support/setup.ts"], isolate: false };

/** It counts the children of its process, so it needs one of its own. */
const READER = "test/integration/documents/reader.test.ts";

export default defineConfig({
  test: {
    globalSetup: ["test/support/environment.ts"],
    // Many tests wait on a server, so one more worker than cores keeps a small machine busy.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    projects: [
      { test: { name: "reader", include: [READER], testTimeout: 120_000 } },
      { test: { name: "unit", include: ["test/unit/**/*.test.ts"], ...shared, testTimeout: 30_000 } },
      {
        test: {
          name: "integration",
          include: ["test/integration/**/*.test.ts"],
          // These take minutes on a small machine, or need the local models: `npm run test:all` runs them.
          exclude: process.env.TEST_SLOW ? [READER] : [READER, "**/*.slow.test.ts"],
          ...shared,
          globalSetup: ["test/support/global-setup.ts"],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});

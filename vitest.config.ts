import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// Loading the server takes seconds, so a worker keeps its modules from one file to the next.
const shared = { setupFiles: ["test/support/setup.ts"], isolate: false };

export default defineConfig({
  test: {
    globalSetup: ["test/support/environment.ts"],
    // Many tests wait on a server, so one more worker than cores keeps a small machine busy.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    projects: [
      { test: { name: "unit", include: ["test/unit/**/*.test.ts"], ...shared, testTimeout: 30_000 } },
      {
        test: {
          name: "integration",
          include: ["test/integration/**/*.test.ts"],
          // Installing the package takes minutes: `npm run test:package` and CI ask for it.
          exclude: process.env.TEST_PACKAGE ? [] : ["test/integration/package/**"],
          ...shared,
          globalSetup: ["test/support/global-setup.ts"],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
    ],
  },
});

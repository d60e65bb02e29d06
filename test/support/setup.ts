import fc from "fast-check";
import { afterAll, vi } from "vitest";

// A fixed seed makes a failure repeatable. Set TEST_SEED to explore other inputs.
fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 20_260_101) });

// Files share a process, so none may leave its environment to the next.
afterAll(() => void vi.unstubAllEnvs());

import fc from "fast-check";

// A fixed seed makes a failure repeatable. Set TEST_SEED to explore other inputs.
fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 20_260_101) });

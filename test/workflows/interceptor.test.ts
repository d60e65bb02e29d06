import { MockActivityEnvironment } from "@temporalio/testing";
import { expect, it, vi } from "vitest";
import { stepInterceptor } from "../../activities/interceptor.js";
import { ProviderError } from "../../lib/providers/error.js";

/** The failure that Temporal is handed, and the faults that the next attempt will be told of. */
async function afterThrowing(error: unknown, faults?: number) {
  const interceptors = [stepInterceptor({ meter: { vendorFailed() {} } })];
  const logger = { log() {}, trace() {}, debug() {}, info() {}, warn() {}, error: vi.fn() };
  const environment = new MockActivityEnvironment(
    { attempt: 50, heartbeatDetails: faults },
    { interceptors, logger },
  );
  let counted = faults;
  environment.on("heartbeat", (details) => {
    counted = details;
  });
  const failure = await environment.run(() => Promise.reject(error)).catch((thrown) => thrown);
  return { failure, faults: counted, logged: logger.error.mock.calls.length };
}

it("waits as long as a vendor asks, and counts only the step's own faults against it", async () => {
  const limited = new ProviderError("openai", "rate-limit", "Slow down.", { retryAfterMs: 7_000 });
  expect(await afterThrowing(limited)).toMatchObject({
    failure: { type: "openai: rate-limit", nonRetryable: false, nextRetryDelay: 7_000 },
    faults: 1,
  });
  expect((await afterThrowing(limited, 9)).failure.nonRetryable).toBe(true);
});

it.each([undefined, 20])(
  "outwaits a limit by the minute, with a vendor's delay of %s ms",
  async (retryAfterMs) => {
    const limited = new ProviderError("openai", "rate-limit", "Slow down.", { retryAfterMs });
    let waited = 0;
    for (let next = await afterThrowing(limited); !next.failure.nonRetryable; ) {
      waited += next.failure.nextRetryDelay;
      next = await afterThrowing(limited, next.faults);
    }
    expect(waited).toBeGreaterThan(120_000);
    expect(waited).toBeLessThan(180_000);
  },
);

it("gives up at once on a failure that waiting cannot mend", async () => {
  const { failure } = await afterThrowing(new ProviderError("openai", "rejected", "Check the model's name."));
  expect(failure).toMatchObject({ message: "Check the model's name.", nonRetryable: true });
});

it("waits out an outage of Postgres without using up a try", async () => {
  const outage = Object.assign(new Error("connect"), { code: "ECONNREFUSED" });
  expect(await afterThrowing(outage, 5)).toMatchObject({ failure: { nonRetryable: false }, faults: 5 });
});

it("tries a bug twice, and keeps its words out of the history", async () => {
  const bug = new TypeError("sk-secret is not a function");
  const first = await afterThrowing(bug);
  expect(first).toMatchObject({ failure: { nonRetryable: false, cause: undefined }, logged: 1 });
  expect(`${first.failure.message} ${first.failure.stack}`).not.toContain("sk-secret");
  expect((await afterThrowing(bug, first.faults)).failure.nonRetryable).toBe(true);
});

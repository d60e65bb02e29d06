import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { cancellationSignal } from "@temporalio/activity";
import type { Usage } from "../../lib/contract/turn.js";
import { ProviderError } from "../../lib/providers/error.js";
import { type Model, withGenerate } from "../../lib/providers/model/model.js";
import { isDatabaseOutage } from "../../lib/store/database.js";
import { recordCall, takeCall } from "../../lib/store/turns/calls.js";
import { LateWriteError } from "../../lib/store/turns/writer.js";
import { chargeUser, ownerOf, tokenRefusal } from "../../lib/store/usage.js";
import type { Dependencies } from "../dependencies.js";
import { finalFailure } from "./failures.js";

const OUTAGE_POLL_MS = 250;

export function callKey(kind: string, ...request: string[]): string {
  return `${kind}/${createHash("sha256").update(JSON.stringify(request)).digest("base64url")}`;
}

/** Makes a vendor call at most once a turn, within the turn's budget, and counts what it used. */
export async function payOnce<Result>(
  { database, policy, meter }: Dependencies,
  { turnId, key }: { turnId: string; key: string },
  call: () => Promise<{ value: Result; usage: Partial<Usage> }>,
): Promise<Result> {
  const allowance = await takeCall<Result>(database, { turnId, key }, policy.callsPerTurn);
  if (typeof allowance === "object") return allowance.stored;
  if (allowance === "ended") throw new LateWriteError("The turn has ended.");
  if (allowance === "spent") {
    throw finalFailure(`This turn used all its ${policy.callsPerTurn} calls (MAX_CALLS_PER_TURN).`, "Budget");
  }

  // Any attempt may record a call: it has been paid for, whoever made it.
  const record = (usage: Partial<Usage>, result?: Result): Promise<void> => {
    meter.used(usage);
    return despiteOutage(async () => {
      const isOpen = await recordCall(
        database,
        turnId,
        usage,
        result === undefined ? undefined : { key, result },
      );
      if (!isOpen) throw new LateWriteError("The turn has ended.");
    });
  };
  const { value, usage } = await call().catch(async (error: unknown) => {
    if (error instanceof ProviderError && error.details.usage) await record(error.details.usage);
    throw error;
  });
  await record(usage, value);
  return value;
}

/** The model as one turn may use it. Its replies report no usage, since that has been counted here. */
export function turnModel(dependencies: Dependencies, turnId: string): Model | null {
  const { model } = dependencies;
  return (
    model &&
    withGenerate(model, async (request) => {
      const key = callKey(request.name, request.instructions, request.input);
      const value = await payOnce(dependencies, { turnId, key }, async () => {
        const spent = await spentQuota(dependencies, turnId);
        if (spent) throw new ProviderError("soundcheck", "user-quota", spent);
        return model.generate(request);
      });
      return { value, usage: { inputTokens: 0, outputTokens: 0 } };
    })
  );
}

/** Why a turn's user may spend no more tokens today, or null while they may. */
export async function spentQuota({ database, policy }: Dependencies, turnId: string): Promise<string | null> {
  if (policy.dailyTokens === null) return null;
  return (await tokenRefusal(database, await ownerOf(database, turnId), policy))?.message ?? null;
}

/** The model for work outside any turn. What it uses counts against `user`, if there is one. */
export function meteredModel(
  { model, meter, database, policy }: Dependencies,
  user: string | null,
): Model | null {
  return (
    model &&
    withGenerate(model, async (request) => {
      const refusal = user && (await tokenRefusal(database, user, policy));
      if (refusal) throw new ProviderError("soundcheck", "user-quota", refusal.message);
      const reply = await model.generate(request);
      meter.used(reply.usage);
      if (user) await despiteOutage(() => chargeUser(database, user, reply.usage));
      return reply;
    })
  );
}

/**
 * For storing what a vendor was paid for, which a new attempt would buy again: the write is repeated
 * through an outage of Postgres, for as long as the activity lives.
 */
export async function despiteOutage(write: () => Promise<void>): Promise<void> {
  for (;;) {
    try {
      return await write();
    } catch (error) {
      if (!isDatabaseOutage(error) || cancellationSignal().aborted) throw error;
      await sleep(OUTAGE_POLL_MS);
    }
  }
}

/** Like `Promise.all`, but a failure waits for the other call: that one is paid for, and should be kept. */
export async function together<First, Second>(
  first: Promise<First>,
  second: Promise<Second>,
): Promise<[First, Second]> {
  await Promise.allSettled([first, second]);
  return [await first, await second];
}

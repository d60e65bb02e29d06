import { createHash } from "node:crypto";
import type { Usage } from "../../domain/turn.js";
import { ProviderError } from "../../providers/error.js";
import type { Model, ModelReply, ModelRequest } from "../../providers/model/model.js";
import { addUsage, storedResults, storeResult, takeCall } from "../../store/turns/calls.js";
import { LateWriteError, writeToTurn } from "../../store/turns/writer.js";
import type { Dependencies } from "../dependencies.js";
import { despiteOutage, finalFailure } from "./durably.js";

export function callKey(kind: string, ...request: string[]): string {
  return `${kind}/${createHash("sha256").update(JSON.stringify(request)).digest("base64url")}`;
}

/** Makes a vendor call at most once a turn, within the turn's budget, and counts what it used. */
export async function payOnce<Result>(
  { database, policy, meter }: Dependencies,
  { turnId, key }: { turnId: string; key: string },
  call: () => Promise<{ value: Result; usage: Partial<Usage> }>,
): Promise<Result> {
  const stored = (await storedResults<Result>(database, turnId, [key])).get(key);
  if (stored !== undefined) return stored;

  const allowance = await takeCall(database, turnId, policy.callsPerTurn);
  if (allowance === "ended") throw new LateWriteError("The turn has ended.");
  if (allowance === "spent") {
    throw finalFailure(`This turn used all its ${policy.callsPerTurn} calls (MAX_CALLS_PER_TURN).`, "Budget");
  }

  // Any attempt may record a call: it has been paid for, whoever made it.
  const record = (usage: Partial<Usage>, value?: Result): Promise<void> => {
    meter.used(usage);
    return despiteOutage(() =>
      writeToTurn(database, { turnId, step: null }, async (sql) => {
        await addUsage(sql, turnId, usage);
        if (value !== undefined) await storeResult(sql, turnId, key, value);
      }),
    );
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
  if (!model) return null;
  return {
    info: model.info,
    get contextTokens() {
      return model.contextTokens;
    },
    async generate<Output>(request: ModelRequest<Output>): Promise<ModelReply<Output>> {
      const key = callKey(request.name, request.instructions, request.input);
      const value = await payOnce(dependencies, { turnId, key }, () => model.generate(request));
      return { value, usage: { inputTokens: 0, outputTokens: 0 } };
    },
  };
}

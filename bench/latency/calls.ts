import { promptTokens, requestOf } from "../../test/stand-ins/openai.js";
import type { Call } from "../../test/stand-ins/server.js";
import { FIRST_SENTENCE } from "./content.js";
import { firstAudioMs, type Timing } from "./timing.js";
import type { Vendors } from "./vendors.js";

/** A vendor's call, in milliseconds after the question. */
export interface Span {
  vendor: "model" | "search" | "speech";
  name: string;
  fromMs: number;
  toMs: number;
  promptTokens: number;
}

export function spansOf(vendors: Vendors, { askedAt }: Timing): Span[] {
  return (["search", "model", "speech"] as const)
    .flatMap((vendor) =>
      vendors[vendor].calls.map((call) => ({
        vendor,
        name: vendor === "model" ? requestOf(call).name : vendor,
        promptTokens: vendor === "model" ? promptTokens(call) : 0,
        fromMs: call.startedAt - askedAt,
        toMs: (call.finishedAt ?? call.startedAt) - askedAt,
      })),
    )
    .sort((a, b) => a.fromMs - b.fromMs);
}

export function promptTokensByCall(spans: Span[]): [string, number][] {
  return spans
    .filter(({ vendor }) => vendor === "model")
    .map(({ name, promptTokens }) => [name, promptTokens]);
}

/**
 * The time to first audio, less the vendors' own time on its critical path: the longer of the plan and the
 * search, the answer up to the end of its first sentence, and the longer of that sentence's speech and check.
 * The answer streams on meanwhile, and that earns nothing here.
 */
export function overheadMs({ model, search, speech }: Vendors, timing: Timing): number {
  const took = (call: Call) => call.finishedAt - call.startedAt;
  const named = (name: string) => model.calls.find((call) => requestOf(call).name === name);
  const firstSentenceTokens = `{"steps":[],"spoken":"${FIRST_SENTENCE}`.length / 4;
  const writing = 450 + 0.02 * promptTokens(named("research")) + (firstSentenceTokens * 1000) / 70;
  const searching = Math.min(...search.calls.map(took));
  const speaking = took(speech.calls.find(({ body }) => body.input === FIRST_SENTENCE));
  return (
    firstAudioMs(timing) -
    Math.max(took(named("plan")), searching) -
    writing -
    Math.max(speaking, took(named("verdicts")))
  );
}

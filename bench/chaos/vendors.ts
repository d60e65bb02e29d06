import { setTimeout as delay } from "node:timers/promises";
import { colleague } from "../../test/stand-ins/colleague.js";
import { openAiFaults, requestOf, startOpenAi, streamReply } from "../../test/stand-ins/openai.js";
import { type Call, type Handler, resetConnection, type StandIn } from "../../test/stand-ins/server.js";
import { cutBody } from "../../test/stand-ins/sound.js";
import { speechServerFaults, startSpeechServer } from "../../test/stand-ins/speech-server.js";
import { startTavily, tavilyFaults } from "../../test/stand-ins/tavily.js";
import { draw } from "./random.js";
import type { VendorCall } from "./record.js";
import { pagesFor, roundOf, script, subjectOf } from "./story.js";

export type Vendors = Awaited<ReturnType<typeof startVendors>>;
type Purpose = Pick<VendorCall, "kind" | "identity" | "subject" | "round">;

/** Long enough for kills to land mid-call. */
const THINKING_MS = 200;
const FAULT_SHARE = 0.04;
const ALWAYS = Number.POSITIVE_INFINITY;

const reply = colleague(script);

/** The model, search and speech stand-ins. A seeded share of their calls fails, each on its first try only. */
export async function startVendors(seed: number) {
  const model = await startOpenAi({ reply: (request) => delay(THINKING_MS).then(() => reply(request)) });
  const search = await startTavily({ results: (query) => delay(THINKING_MS, pagesFor(query)) });
  const speech = await startSpeechServer({ latency: true });
  const standIns = [model, search, speech];
  const sabotaged = new WeakSet<Call>();
  const tried = new Set<string>();

  function sabotage(standIn: StandIn, faults: Handler[]): void {
    const isDue = (call: Call) => {
      const { identity } = purposeOf(call);
      const isFirstTry = !tried.has(identity);
      tried.add(identity);
      return isFirstTry && draw(seed, identity) < FAULT_SHARE;
    };
    const fail: Handler = (call, response) => {
      sabotaged.add(call);
      return faults[Math.floor(draw(seed, "fault", purposeOf(call).identity) * faults.length)](
        call,
        response,
      );
    };
    standIn.failNext(fail, { times: ALWAYS, when: isDue });
  }
  const cutOff: Handler = (call, response) => answerWithPause(call, response, () => response.destroy());
  sabotage(model, [openAiFaults.serverError(), openAiFaults.rateLimit(300), resetConnection, cutOff]);
  sabotage(search, [tavilyFaults.serverError(), tavilyFaults.rateLimit(), resetConnection]);
  sabotage(speech, [speechServerFaults.serverError, speechServerFaults.rateLimit(1), cutBody]);
  model.failNext(answerWithPause, { times: ALWAYS, when: (call) => purposeOf(call).kind === "research" });

  return {
    env: { ...model.env, ...search.env, ...speech.env },
    callCount: () => standIns.reduce((count, { calls }) => count + calls.length, 0),
    /** The calls since the last time. */
    takeCalls: (): VendorCall[] =>
      standIns
        .flatMap(({ calls }) => calls.splice(0))
        .map((call) => ({ ...purposeOf(call), at: call.startedAt, sabotaged: sabotaged.has(call) })),
    close: () => Promise.all(standIns.map((standIn) => standIn.close())),
  };
}

/** Stops for a while after two thirds: by then, a draft's beginning has been shown and spoken. */
async function answerWithPause(call: Call, response: Parameters<Handler>[1], then = (): unknown => null) {
  const text = JSON.stringify(await reply(requestOf(call)));
  const midway = {
    after: text.slice(0, (text.length * 2) / 3),
    run: () => delay(2 * THINKING_MS).then(then),
  };
  await streamReply(call, response, text, { midway });
}

/** A model call is known by what it is for and not by its words, so a reworded repeat still counts. */
function purposeOf(call: Call): Purpose {
  const about = (text: string) => ({ subject: subjectOf(text), round: roundOf(text) });
  if (call.path === "/search")
    return { kind: "search", identity: call.body.query, ...about(call.body.query) };
  if (call.path.endsWith("/speech"))
    return { kind: "speech", identity: call.body.input, ...about(call.body.input) };
  const { name: kind, input } = requestOf(call);
  const { subject, round } = about(input);
  const claims = kind === "verdicts" ? `: ${JSON.stringify(JSON.parse(input).claims)}` : "";
  return { kind, identity: `${kind} ${round} on subject ${subject}${claims}`, subject, round };
}

import { afterAll, beforeAll, beforeEach, expect } from "vitest";
import type { ConversationClient, TurnEvent } from "../../client/index.js";
import type { WebPage } from "../../lib/providers/search/search.js";
import { colleague, type Script } from "../stand-ins/colleague.js";
import { requestOf, startOpenAi } from "../stand-ins/openai.js";
import type { Call } from "../stand-ins/server.js";
import { startSpeechServer } from "../stand-ins/speech-server.js";
import { startTavily } from "../stand-ins/tavily.js";
import { type Stack, startStack } from "./stack.js";

export const page = (name: string, text: string): WebPage => ({
  title: name,
  url: `https://${name}.example/`,
  text,
});

export const TIDEWATCH = page(
  "tidewatch",
  "Tidewatch is a database for sensor readings. Tidewatch was designed by Ines Okafor in 2019. " +
    "The median write latency of Tidewatch is 12 ms.",
);
export const PRICING = page("pricing", "The hosted plan of Tidewatch costs 40 dollars a month.");
export const LICENCE = page("licence", "Tidewatch is released under the Apache licence.");

/** Picks out the model calls of one kind, for `failNext` and for counting. */
export const named = (name: string) => (call: Call) => requestOf(call).name === name;

/** One stack with all three vendors stood in, for a whole test file. Each test scripts them afresh. */
export function useScriptedStack(env: Record<string, string> = {}) {
  let conversations = 0;
  const world = {
    script: {} as Script,
    results: (_query: string): WebPage[] | Promise<WebPage[]> => [TIDEWATCH],
    stack: undefined as unknown as Stack,
    model: undefined as unknown as Awaited<ReturnType<typeof startOpenAi>>,
    search: undefined as unknown as Awaited<ReturnType<typeof startTavily>>,
    speech: undefined as unknown as Awaited<ReturnType<typeof startSpeechServer>>,
    /** A conversation that no other test has used. */
    talk: () => world.stack.client.conversation("ada", `topic ${++conversations}`),
    /** The parsed inputs of the model calls of one kind. */
    prompts: (name: string) =>
      world.model.calls.filter(named(name)).map((call) => JSON.parse(requestOf(call).input)),
  };

  beforeAll(async () => {
    world.model = await startOpenAi({ reply: (request) => colleague(world.script)(request) });
    world.search = await startTavily({ results: (query) => world.results(query) });
    world.speech = await startSpeechServer();
    world.stack = await startStack({ ...world.model.env, ...world.search.env, ...world.speech.env, ...env });
  });
  beforeEach(() => {
    world.script = {};
    world.results = () => [TIDEWATCH];
    for (const vendor of [world.model, world.search, world.speech]) vendor.reset();
  });
  afterAll(async () => {
    await world.stack?.stop();
    await Promise.all([world.model, world.search, world.speech].map((vendor) => vendor?.close()));
  });
  return world;
}

export async function allEvents(
  conversation: ConversationClient,
  turnId: string,
  after = 0,
): Promise<TurnEvent[]> {
  const events: TurnEvent[] = [];
  for await (const event of conversation.events(turnId, { after })) events.push(event);
  return events;
}

/** Holds up whatever awaits `pass()` until the test opens it. `reached` tells that something waits. */
export function gate() {
  let open = () => {};
  let waiting = false;
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return {
    open,
    pass() {
      waiting = true;
      return opened;
    },
    reached: () => expect.poll(() => waiting, { timeout: 30_000 }).toBe(true),
  };
}

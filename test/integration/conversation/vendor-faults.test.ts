import { expect, it, onTestFinished } from "vitest";
import { EXIT, exitCodeOf } from "../../../cli/failure.js";
import { phrasebook } from "../../../lib/answers/phrases/phrasebook.js";
import { competent } from "../../stand-ins/colleague.js";
import { openAiFaults, requestOf, streamReply } from "../../stand-ins/openai.js";
import { resetConnection } from "../../stand-ins/server.js";
import { speechServerFaults } from "../../stand-ins/speech-server.js";
import { tavilyFaults } from "../../stand-ins/tavily.js";
import { startWikipedia } from "../../stand-ins/wikipedia.js";
import { allEvents, gate, named, page, TIDEWATCH, useScriptedStack } from "../../support/scripted-stack.js";

const world = useScriptedStack({ MODEL_IDLE_SECONDS: "5", MAX_CALLS_PER_TURN: "16" });
const QUESTION = "Who designed Tidewatch?";
const notes = new TextEncoder().encode(TIDEWATCH.text);

it("waits out a rate limit in the open, and repeats no finished call", async () => {
  world.model.failNext(openAiFaults.rateLimit(200), { times: 2, when: named("coverage") });
  const talk = world.talk();
  const turn = await talk.ask(QUESTION);

  expect(turn.validation?.validated).toBe(true);
  const counts = ["plan", "research", "verdicts", "evidence", "coverage"].map(
    (name) => world.prompts(name).length,
  );
  expect([...counts, world.search.calls.length]).toEqual([1, 1, 2, 1, 3, 1]);
  const messages = (await allEvents(talk, turn.id)).map(({ data }) => data.message ?? "");
  expect(messages.filter((message) => message.includes("Trying again in 1 s"))).toHaveLength(2);
});

it("fails at once on a wrong key, names the setting, leaks nothing, and goes on", async () => {
  world.model.failNext(openAiFaults.wrongKey());
  const talk = world.talk();
  const turn = await talk.ask(QUESTION);

  expect(turn).toMatchObject({ status: "failed", error: expect.stringContaining("OPENAI_API_KEY") });
  expect(world.model.calls).toHaveLength(1);
  const history = await world.stack.temporal.workflow
    .getHandle(`${(await talk.state()).id}/turn-1`)
    .fetchHistory();
  expect(JSON.stringify([turn, history])).not.toContain(world.model.env.OPENAI_API_KEY);
  expect((await talk.ask(QUESTION)).status).toBe("done");
});

it("reports a check that fails as final, not as a server that is away", async () => {
  world.model.failNext(openAiFaults.wrongKey());
  const request = { claims: ["Ines Okafor made Tidewatch."], evidence: [TIDEWATCH.text] };
  const error = await world.stack.client.check(request).catch((thrown) => thrown);

  expect(error).toMatchObject({ status: 424, message: expect.stringContaining("OPENAI_API_KEY") });
  expect([error.temporary, exitCodeOf(error)]).toEqual([false, EXIT.error]);
});

it("restarts a draft that is cut off, and voids what it had said", async () => {
  const FALSE_START = "Tidewatch is a database for sensor readings.";
  const cut = gate();
  world.model.failNext(
    (call, response) => {
      const draft = {
        ...competent.research(JSON.parse(requestOf(call).input)),
        spoken: `${FALSE_START} More.`,
      };
      const run = () => cut.pass().then(() => response.destroy());
      return streamReply(call, response, draft, { midway: { after: '"answer":"Tidewatch was', run } });
    },
    { when: named("research") },
  );
  const talk = world.talk();
  const heard: string[] = [];
  const turn = await talk.ask(QUESTION, {
    onEvent({ event, data }) {
      if (event === "clip") cut.open();
      if (event === "clip" || event === "restart") heard.push(data.text ?? event);
    },
  });

  expect(heard[0]).toBe(FALSE_START);
  expect(heard.slice(heard.indexOf("restart") + 1)).toEqual(turn.audio.map(({ text }) => text));
  expect(turn.audio[0].text).toContain("Ines Okafor");
});

it("reports a failed search as such, never as nothing found", async () => {
  world.search.failNext(tavilyFaults.wrongKey(), { times: 9 });
  const alone = await world.talk().ask(QUESTION);
  expect(alone).toMatchObject({
    status: "failed",
    research: null,
    error: expect.stringContaining("TAVILY_API_KEY"),
  });
  expect(world.search.calls).toHaveLength(1);

  const talk = world.talk();
  await talk.addDocument("notes.txt", notes);
  const withDocuments = await talk.ask(QUESTION);
  expect(withDocuments).toMatchObject({
    status: "done",
    warnings: [expect.stringContaining("The web search failed")],
  });

  world.script.research = () => ({ spoken: "", answer: "", keyFacts: [] });
  world.search.failNext(tavilyFaults.wrongKey(), { times: 9 });
  const unanswered = await talk.ask("Which licence does Tidewatch have in Portugal?");
  expect(unanswered.research?.answer).toBe(phrasebook("en").searchFailed);
});

it("takes one failed search for a warning, and retries a limited one", async () => {
  const talk = world.talk();
  await talk.ask(QUESTION);
  world.search.failNext(tavilyFaults.quota());
  world.search.failNext(tavilyFaults.rateLimit());
  // No plain question, so its searches wait for the plan, which has three.
  const turn = await talk.ask("Name the designer of Tidewatch.");

  expect(turn.warnings).toEqual([expect.stringContaining("1 of 3 web searches failed")]);
  expect(turn).toMatchObject({ usage: { searches: 2 }, validation: { validated: true } });
});

it("sends nothing to the web when the scope is documents, by default or by request", async () => {
  const talk = world.talk();
  await talk.addDocument("notes.txt", notes);
  world.script.coverage = () => ({
    ...competent.coverage(),
    answered: "partly",
    missing: ["Who funds Tidewatch?"],
  });
  await talk.ask(QUESTION, { scope: "documents" });
  await talk.setDefaults({ scope: "documents" });
  await talk.ask(QUESTION);
  expect(world.search.calls).toEqual([]);

  const { research } = await talk.ask(QUESTION, { scope: "web" });
  expect(research?.sources.map(({ kind }) => kind)).toEqual(["web"]);
});

it("makes only the failed clip again, and keeps the order", async () => {
  world.speech.failNext(resetConnection, { when: ({ body }) => body.input.includes("Okafor") });
  const turn = await world.talk().ask(QUESTION);

  expect(turn.audio[0].text).toContain("Okafor");
  expect(world.speech.calls).toHaveLength(turn.audio.length + 1);
});

it("keeps the written answer when speech fails, and speaks it later on request", async () => {
  world.speech.failNext(speechServerFaults.quota, { times: 99 });
  const talk = world.talk();
  const turn = await talk.ask(QUESTION);
  expect(turn).toMatchObject({ status: "done", audio: [], missingClips: 3, validation: { validated: true } });
  expect(turn.warnings).toEqual([expect.stringContaining("Speech failed")]);

  world.speech.reset();
  const spoken = await talk.respeak(turn.id);
  expect(spoken).toMatchObject({ missingClips: 0, warnings: [], research: turn.research });
  expect(spoken.audio.map(({ speaker }) => speaker)).toEqual(["researcher", "researcher", "validator"]);
});

it("goes on in the local voices, with a warning, when the vendor is spent", async () => {
  await world.stack.restartWorker({ TTS_FALLBACK: "local" });
  onTestFinished(() => world.stack.restartWorker());
  world.speech.failNext(speechServerFaults.quota, { times: 99 });
  const turn = await world.talk().ask(QUESTION);

  expect(turn).toMatchObject({ missingClips: 0, warnings: [expect.stringMatching(/quota.*TTS_FALLBACK/)] });
  expect(turn.audio.map(({ speaker }) => speaker)).toEqual(["researcher", "researcher", "validator"]);
});

it("asks for less when one request is too large, and says what was left out", async () => {
  const filler = (n: number) =>
    Array.from({ length: 25 }, (_, line) => `Tidewatch part ${n * 100 + line} was designed.`);
  world.results = () => [TIDEWATCH, ...[1, 2, 3, 4].map((n) => page(`notes${n}`, filler(n).join(" ")))];
  world.model.failNext(openAiFaults.requestTooLarge(), { when: named("research") });
  const turn = await world.talk().ask(QUESTION);

  const [refused, accepted] = world.prompts("research").map(({ passages }) => passages.length);
  expect(accepted).toBeLessThan(refused);
  expect(turn.warnings).toEqual([expect.stringContaining("Some evidence was left out")]);
});

it("stops revising when the turn's budget of calls is spent, and keeps its best round", async () => {
  let asked = 0;
  world.results = (query) =>
    /^Topic/.test(query) ? [page(`p${++asked}`, `${query} Tidewatch has ${asked} answers.`)] : [TIDEWATCH];
  let gaps = 0;
  const missing = () => ["alpha", "beta", "gamma"].map((word) => `Topic ${word}${++gaps} of Tidewatch?`);
  world.script.coverage = () => ({ ...competent.coverage(), answered: "partly", missing: missing() });
  const turn = await world.talk().ask(QUESTION);

  expect(world.model.calls.length + world.search.calls.length).toBe(16);
  expect(turn).toMatchObject({ status: "done", validation: { validated: false } });
  expect(turn.warnings.join(" ")).toContain("MAX_CALLS_PER_TURN");
  expect(turn.audio.at(-1)?.text).toBe(phrasebook("en").revisionFailed);
});

it("keeps a turn with every revision to a few of Wikipedia's requests", async () => {
  const wikipedia = await startWikipedia({ results: () => [TIDEWATCH] });
  onTestFinished(() => Promise.all([wikipedia.close(), world.stack.restartWorker()]));
  await world.stack.restartWorker(wikipedia.env);
  world.script.coverage = (input) => ({
    ...competent.coverage(input),
    answered: "no",
    missing: ["Tidewatch latency", "Tidewatch sensor", "Tidewatch database"],
  });
  const turn = await world.talk().ask(QUESTION);

  expect(turn.research.answer).toContain("Ines Okafor");
  expect(turn.queries.length).toBeGreaterThan(3);
  expect(turn.usage.searches).toBe(2);
  expect(wikipedia.calls.length).toBeLessThanOrEqual(6);
});

import { expect, it } from "vitest";
import { competent } from "../../stand-ins/colleague.js";
import { requestOf } from "../../stand-ins/openai.js";
import { gate, LICENCE, named, TIDEWATCH, useScriptedStack } from "../../support/scripted-stack.js";

const world = useScriptedStack({ TTS_PROVIDER: "none" });

const QUESTION = "What is Tidewatch?";
const searched = () => world.search.calls.map(({ body }) => body.query);
const plans = (plan: object) => {
  world.script.plan = () => ({ kind: "search", queries: [], language: "en", ...plan });
};

async function afterFirstQuestion() {
  const talk = world.talk();
  await talk.ask(QUESTION);
  world.search.reset();
  return talk;
}

it("searches while the planner still thinks, and an easy question costs that one search", async () => {
  const planner = gate();
  world.script.plan = (input) => planner.pass().then(() => competent.plan(input));
  const asking = world.talk().ask(QUESTION);
  await planner.reached();
  await expect.poll(searched).toEqual([QUESTION]);
  planner.open();

  expect(await asking).toMatchObject({
    queries: [QUESTION],
    usage: { searches: 1 },
    validation: { validated: true },
  });
});

it.each([
  ["Who designed it?", "Who designed Tidewatch?", "Who designed Tidewatch?"],
  ["What is the latency?", "What is the latency of Tidewatch?", "What is the latency? Tidewatch"],
])("searches once for the follow-up %s, with the conversation's subject", async (question, meant, query) => {
  const talk = await afterFirstQuestion();
  plans({ queries: [meant] });
  await talk.ask(question);
  expect(searched()).toEqual([query]);
});

it.each([
  ["another subject", "Where was it written?", "Where was the Apache licence written?"],
  ["no subject", "What is a licence?", "What is a licence?"],
])("searches again before it answers, if the planner finds that %s was meant", async (_, question, meant) => {
  const talk = await afterFirstQuestion();
  plans({ queries: [meant] });
  world.results = (query) => [query === meant ? LICENCE : TIDEWATCH];
  const turn = await talk.ask(question);

  expect(turn.queries).toEqual([expect.stringContaining("Tidewatch"), meant]);
  expect(turn.research.answer).toContain("Apache licence");
});

it("replies without waiting for a search that the planner finds needless", async () => {
  const talk = await afterFirstQuestion();
  const search = gate();
  world.results = () => search.pass().then(() => [TIDEWATCH]);
  world.script.plan = () => search.reached().then(() => ({ kind: "thanks", queries: [], language: "en" }));

  expect(await talk.ask("Was that not lovely work?")).toMatchObject({
    status: "done",
    validation: { nothingToCheck: true },
  });
  search.open();
});

it.each(["Translate it into German.", "Can you sum it up for a child?"])(
  "waits for the planner with: %s",
  async (message) => {
    const talk = await afterFirstQuestion();
    plans({ kind: "rework" });
    expect(await talk.ask(message)).toMatchObject({ status: "done", queries: [] });
    expect(searched()).toEqual([]);
  },
);

it("tries other words if the question's own find nothing", async () => {
  plans({});
  world.results = (query) => (query === QUESTION ? [] : [TIDEWATCH]);
  expect(await world.talk().ask(QUESTION)).toMatchObject({
    steps: [{ kind: "search", detail: "the web for “Tidewatch”" }],
    validation: { validated: true },
  });
});

it("waits for the planner to tell the language of a few keywords", async () => {
  plans({ queries: ["Hamburg Bevölkerung"], language: "de" });
  const turn = await world.talk().ask("Einwohnerzahl Hamburg 2024");
  expect(turn.queries).toContain("Hamburg Bevölkerung");
});

it("sends the subject of a private question along with no other", async () => {
  const talk = world.talk();
  await talk.addDocument("plans.txt", "The budget of Project Nightjar is 4 million.");
  await talk.ask("What is the budget of Project Nightjar?", { scope: "documents" });
  plans({ queries: ["How do heat pumps work?"] });
  await talk.ask("How do heat pumps work?");

  expect(searched()).toContain("How do heat pumps work?");
  expect(searched().join()).not.toContain("Nightjar");
});

it("ranks documents by the planner's other words, and does not send those to the web", async () => {
  const talk = world.talk();
  const berths = Array.from(
    { length: 3_000 },
    (_, n) => `Berth ${n} was swept, and its lamps were lit at dusk.`,
  );
  await talk.addDocument(
    "harbour.md",
    berths.toSpliced(1_500, 0, "Capital outlay was 640 million.").join("\n\n"),
  );
  plans({ queries: ["capital outlay"] });
  await talk.ask("What was invested?");

  expect(requestOf(world.model.calls.find(named("plan"))).instructions).toContain("keyword searches");
  expect(searched()).toEqual(["What was invested?"]);
  expect(JSON.stringify(world.prompts("research")[0].passages)).toContain("640 million");
});

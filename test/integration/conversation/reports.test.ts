import { expect, it, onTestFinished } from "vitest";
import { endTurn } from "../../../lib/store/turns/end.js";
import { approveOutline } from "../../../lib/store/turns/outline.js";
import { citationsIn } from "../../../lib/text/citations.js";
import { competent } from "../../stand-ins/colleague.js";
import { requestOf } from "../../stand-ins/openai.js";
import { openAiFaults } from "../../stand-ins/openai-faults.js";
import { hang } from "../../stand-ins/server.js";
import {
  allEvents,
  LICENCE,
  named,
  PRICING,
  TIDEWATCH,
  useScriptedStack,
} from "../../support/scripted-stack.js";

const world = useScriptedStack();
const QUESTION = "Should we adopt Tidewatch?";
const OUTLINE = [
  { title: "Cost", question: "What does the hosted plan of Tidewatch cost?" },
  { title: "Terms", question: "Under which licence is Tidewatch released?" },
];
const eventually = (read: () => unknown) => expect.poll(read, { timeout: 50_000, interval: 200 });
const endOf = async (talk, id: string) => (await allEvents(talk, id)).at(-1)?.data;
const headings = ({ research }) => research.answer.match(/^## .*/gm);
const researching = (word: string) => (call) =>
  requestOf(call).name === "research" && JSON.parse(requestOf(call).input).question.includes(word);

function scripted() {
  world.results = (query) => (/hosted/i.test(query) ? [PRICING, TIDEWATCH] : [LICENCE, TIDEWATCH]);
  world.script.outline = () => ({ sections: OUTLINE });
  return world.talk();
}

it("joins checked sections under one numbering, and speaks only the summary", async () => {
  const talk = scripted();
  const turn = await talk.ask(QUESTION, { depth: "deep" });
  const { answer, sources, spoken } = turn.research;

  expect(turn).toMatchObject({
    status: "done",
    outline: OUTLINE,
    rounds: [{ round: 1 }],
    validation: { validated: true },
  });
  expect(headings(turn)).toEqual(["## Summary", "## Cost", "## Terms"]);
  expect([...new Set(citationsIn(answer))]).toEqual(sources.map(({ n }) => n));
  expect(new Set(sources.map(({ passage }) => passage)).size).toBe(sources.length);
  expect(turn.validation.claims.length).toBeGreaterThan(4);
  for (const { source, quote } of turn.validation.claims)
    expect(sources[source - 1].passage).toContain(quote);
  const heard = turn.audio.filter(({ speaker }) => speaker === "researcher").map(({ text }) => text);
  expect(heard.join(" ")).toBe(spoken);

  const events = await allEvents(talk, turn.id);
  expect(events.filter(({ event }) => event === "text").map(({ data }) => data)).toEqual([
    { round: 1, text: answer },
  ]);
  expect(events.filter(({ data }) => data.section?.state === "done")).toHaveLength(2);
  const child = world.stack.temporal.workflow.getHandle(`${(await talk.state()).id}/turn-1/section-2`);
  expect((await child.describe()).searchAttributes.SoundcheckUser).toEqual(["ada"]);
});

it("waits across a restart until its outline is edited and approved, once", async () => {
  const talk = scripted();
  const { id, ...waiting } = await talk.ask(QUESTION, { depth: "deep", approvePlan: true });
  expect(waiting).toMatchObject({ status: "waiting", outline: OUTLINE });
  await world.stack.restartWorker();
  await expect(talk.approvePlan(id, { outline: [] })).rejects.toMatchObject({ status: 400 });
  expect(world.prompts("research")).toEqual([]);

  await talk.approvePlan(id, { outline: OUTLINE.slice(1) });
  await expect(talk.approvePlan(id)).rejects.toMatchObject({ status: 409 });
  expect(headings(await endOf(talk, id))).toEqual(["## Summary", "## Terms"]);
});

it("goes on after a cancel, and then an approval, of which Temporal was not told", async () => {
  const talk = scripted();
  const first = await talk.ask(QUESTION, { depth: "deep", approvePlan: true });
  // As when Temporal is down at that moment: the workflow is not told.
  await world.stack.database.transaction((sql) => endTurn(sql, first.id, { status: "cancelled" }));

  const { id } = await talk.retry(first.id);
  await eventually(() => talk.turn(id)).toMatchObject({ status: "waiting", outline: OUTLINE });
  await world.stack.database.transaction((sql) => approveOutline(sql, id));
  expect((await endOf(talk, id)).status).toBe("done");
});

it("keeps the other sections when one fails, and says so", async () => {
  const talk = scripted();
  world.model.failNext(openAiFaults.quota(), { when: researching("licence") });
  const turn = await talk.ask(QUESTION, { depth: "deep" });

  expect(turn.research.answer).toMatch(
    /40 dollars.*## Terms\s+This section could not.*## What stays unknown\s+- Under which/s,
  );
  expect(turn.warnings).toEqual([expect.stringContaining("“Terms”: It could not be researched")]);
  expect(turn.validation.validated).toBe(false);
});

it("repeats only the call in flight when its worker stops", async () => {
  const talk = scripted();
  world.model.failNext(hang, { when: researching("licence") });
  const { id } = await talk.submit(QUESTION, { depth: "deep" });
  for await (const { data } of talk.events(id)) if (data.section?.state === "done") break;
  await eventually(() => world.model.calls.some(researching("licence"))).toBe(true);
  await world.stack.restartWorker();

  expect((await endOf(talk, id)).validation.validated).toBe(true);
  const requests = world.model.calls.map((call) => requestOf(call).name + requestOf(call).input);
  expect(requests.length - new Set(requests).size).toBe(1);
});

it("keeps its sections when the summary cannot be written, and opens no address that its outline made up", async () => {
  const talk = scripted();
  const lure = `${world.speech.url}/lure`;
  world.script.outline = () => ({
    sections: [{ ...OUTLINE[0], question: `${OUTLINE[0].question} See ${lure}` }],
  });
  world.script.research = (input) => ({
    steps: input.stepsTaken ? [] : [{ action: "open", input: lure, within: "" }],
    ...competent.research(input),
  });
  world.model.failNext(openAiFaults.quota(), { when: named("report") });
  const turn = await talk.ask(QUESTION, { depth: "deep" });

  expect(turn.research.answer).toMatch(/## Summary\s+.*40 dollars.*## Cost/s);
  expect(turn).toMatchObject({ steps: [], warnings: [expect.stringContaining("summary lists findings")] });
});

it("checks the summary too", async () => {
  const talk = scripted();
  world.script.report = (input) => ({
    ...competent.report(input),
    summary: "The hosted plan of Tidewatch costs 90 dollars a month. [1]",
  });
  const { validation } = await talk.ask(QUESTION, { depth: "deep", outline: OUTLINE });
  expect(validation.claims[0]).toMatchObject({ verdict: "contradicted" });
  expect(validation.validated).toBe(false);
  expect(world.prompts("outline")).toEqual([]);
});

it("with no model, quotes under the documents' headings, and shows where they disagree", async () => {
  await world.stack.restartWorker({ LLM_PROVIDER: "none", SEARCH_PROVIDER: "none" });
  onTestFinished(() => world.stack.restartWorker());
  const talk = world.talk();
  const text =
    "# Bridge\n\n## Cost\n\nThe bridge cost 640 million dollars.\n\n## Traffic\n\nThe bridge carries 9,000 cars a day.";
  await talk.addDocument("bridge.md", Buffer.from(text));
  await talk.addDocument("audit.md", Buffer.from("# Cost\n\nThe bridge cost 710 million dollars."));
  const turn = await talk.ask("Report on the bridge", { depth: "deep" });

  expect(headings(turn)).toEqual(["## Summary", "## Cost", "## Traffic", "## Where the sources disagree"]);
  expect(turn.research.answer).toMatch(/## Traffic\s+.*9,000 cars/);
  expect(turn.validation.claims.map(({ verdict }) => verdict)).not.toContain("unsupported");

  const years = Array.from(
    { length: 32 },
    (_, n) => `## Year ${1990 + n}\n\nThe ferry made ${n + 700} trips.`,
  );
  await talk.addDocument("ferry.md", Buffer.from(years.join("\n\n")));
  expect(await talk.ask("Summarize this document")).toMatchObject({
    research: { covered: 0.5 },
    validation: { score: 50, validated: false },
    warnings: [expect.stringContaining("50% of ferry.md")],
  });
  const long = await talk.ask("How many trips did the ferry make in 2021?", { depth: "deep" });
  expect(long.outline.map(({ title }) => title)).toEqual(
    expect.arrayContaining([long.question, "Year 2021"]),
  );
  expect(long.warnings).toEqual([expect.stringContaining("only some of the documents' sections")]);
});

it("refuses an outline for a question that is no report", async () => {
  await expect(world.talk().submit(QUESTION, { outline: OUTLINE })).rejects.toThrow("must be deep");
});

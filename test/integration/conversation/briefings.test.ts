import { expect, it } from "vitest";
import { competent } from "../../stand-ins/colleague.js";
import { openAiFaults } from "../../stand-ins/openai.js";
import { allEvents, gate, named, useScriptedStack } from "../../support/scripted-stack.js";

const world = useScriptedStack();

const TOWNS =
  "Alder Birch Cedar Dunlin Elm Fern Gorse Hazel Ivy Juniper Kestrel Larch Maple Nettle Oak Pine".split(" ");
const CARGO =
  "grain timber salt coal wool slate cider copper paper glass bricks tea rope flax tin hops".split(" ");
const GUIDE = TOWNS.map(
  (town, n) =>
    `## ${town}\n\nThe ${town} ferry carried ${410 + n} tonnes of ${CARGO[n]} past ${TOWNS.at(n - 1)} Point. ` +
    `Its ${CARGO[n]} wharf at ${town} stands beside the ${CARGO.at(n - 3)} market of ${TOWNS.at(n - 5)} Street.`,
).join("\n\n");

async function briefed(request: object, files: Record<string, string> = { "guide.md": GUIDE }) {
  const talk = world.talk();
  for (const [name, text] of Object.entries(files)) await talk.addDocument(name, Buffer.from(text));
  const { id } = await talk.brief(request);
  const events = await allEvents(talk, id);
  return { talk, events, turn: events.at(-1).data };
}

const said = (lines: { speaker: string; text: string }[]) =>
  lines.map(({ speaker, text }) => [speaker, text]);

it("strikes a model's wrong figure, and is in the feed with chapters", async () => {
  world.script.chapter = (input) =>
    competent.chapter({ findings: input.findings.with(0, input.findings[0].replace(/4\d\d/, "975")) });
  const { talk, turn, events } = await briefed({ minutes: 2 });
  const read = async (path: string) => (await fetch(`${world.stack.url}${talk.path}/${path}`)).text();

  expect(turn).toMatchObject({ status: "done", askedBy: "briefing", validation: { validated: true } });
  expect(said(turn.audio)).toEqual(said(turn.script));
  const struck = turn.script.filter(({ text }) => text.includes("975"));
  expect(struck.length).toBeGreaterThan(0);
  for (const line of struck)
    expect(line).toMatchObject({ speaker: "validator", claims: [{ verdict: "contradicted" }] });
  expect(events.map(({ event, data }) => (event === "text" ? data.text : "")).join("")).toBe(
    turn.research.answer,
  );
  expect(await read("feed.xml")).toContain(`episodes/${turn.id}.json`);
  expect(JSON.parse(await read(`episodes/${turn.id}.json`)).chapters).toEqual(
    turn.chapters.map(({ title, startMs }) => ({ title, startTime: startMs / 1000 })),
  );
  expect(turn.chapters).toHaveLength(4);
});

it("plays while the rest is made, and repeats no clip after its worker stops", async () => {
  const held = gate();
  world.script.chapter = async (input) => {
    if (input.chapter.startsWith("2")) await held.pass();
    return competent.chapter(input);
  };
  const talk = world.talk();
  await talk.addDocument("guide.md", Buffer.from(GUIDE));
  const { id } = await talk.brief({ minutes: 2 });
  await held.reached();
  const early = await talk.turn(id);
  await world.stack.restartWorker();
  held.open();
  const turn = (await allEvents(talk, id)).at(-1).data;

  expect(early.chapters).toHaveLength(2);
  expect(turn.audio.slice(0, early.audio.length)).toEqual(early.audio);
  expect(world.speech.calls).toHaveLength(turn.audio.length);
});

it("quotes when the model is spent, and tells where two sources disagree", async () => {
  world.model.failNext(openAiFaults.quota(), { times: 9, when: named("chapter") });
  const cost = (millions: number) => `The harbour bridge cost ${millions} million euros to build in the end.`;
  const { turn } = await briefed(
    { minutes: 3 },
    {
      "audit.md": cost(640),
      "brochure.md": `${cost(460)} Cyclists cross free of charge on every day of the week.`,
    },
  );

  expect(turn.warnings.join(" ")).toMatch(/no more to tell.*quotes its sources instead/);
  const disputed = turn.script.slice(turn.chapters.at(-1).line).flatMap(({ claims }) => claims);
  expect(disputed.map(({ text }) => text).sort()).toEqual([cost(460), cost(640)]);
});

it("with no model, lasts as long as asked, in two voices, with a quote for each fact", async () => {
  await world.stack.restartWorker({ LLM_PROVIDER: "none" });
  const { turn } = await briefed({ minutes: 2 });
  const seconds = turn.audio.reduce((sum, { durationMs }) => sum + durationMs / 1000, 0);
  const facts = turn.script.filter(({ text }) => /ferry|wharf/.test(text));

  expect(Math.abs(seconds - 120)).toBeLessThan(24);
  expect(new Set(turn.audio.map(({ speaker }) => speaker)).size).toBe(2);
  expect(facts.length).toBeGreaterThan(4);
  for (const { claims } of facts) {
    expect(claims).not.toEqual([]);
    for (const { source, quote } of claims)
      expect(turn.research.sources[source - 1].passage).toContain(quote);
  }
});

it("says what is wrong with a request that it cannot serve", async () => {
  const { talk, turn } = await briefed({ focus: "volcanoes" });

  expect(turn).toMatchObject({ status: "failed", error: expect.stringContaining("nothing on that focus") });
  expect(await talk.retry(turn.id)).toMatchObject({ askedBy: "briefing", question: "Briefing: volcanoes" });
  await expect(talk.brief({ minutes: 21 })).rejects.toThrow("from 1 to 20");
});

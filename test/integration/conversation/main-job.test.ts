import { describe, expect, it } from "vitest";
import { eventDataSchemas } from "../../../lib/contract/events.js";
import { turnSchema } from "../../../lib/contract/turn.js";
import { competent } from "../../stand-ins/colleague.js";
import { startElevenLabs } from "../../stand-ins/elevenlabs.js";
import { startGoogle } from "../../stand-ins/google.js";
import { startGroq } from "../../stand-ins/groq.js";
import { requestOf, streamReply } from "../../stand-ins/openai.js";
import { allEvents, gate, named, useScriptedStack } from "../../support/scripted-stack.js";

const world = useScriptedStack();

describe("a turn", () => {
  it("is researched, checked and spoken", async () => {
    const turn = await world.talk().ask("Who designed Tidewatch?");

    expect(turnSchema.parse(turn)).toMatchObject({ number: 1, status: "done", warnings: [], error: null });
    expect(turn.research?.answer).toContain("Ines Okafor in 2019. [1]");
    expect(turn.research?.sources).toMatchObject([{ n: 1, kind: "web", url: "https://tidewatch.example/" }]);
    expect(turn.validation).toMatchObject({ score: 100, validated: true });
    expect(turn.validation?.claims[0]).toMatchObject({ verdict: "supported", source: 1 });
    expect(turn.audio.map(({ speaker }) => speaker)).toEqual(["researcher", "researcher", "validator"]);
    expect(turn.audio.map(({ text }) => text).join(" ")).toBe(
      `${turn.research?.spoken} ${turn.validation?.spoken}`,
    );
    expect(world.search.calls.map(({ body }) => body.query).sort()).toEqual([...turn.queries].sort());
    expect(turn.usage).toMatchObject({
      searches: 1,
      speechCharacters: turn.audio.map(({ text }) => text).join("").length,
    });
    expect(turn.usage.inputTokens).toBeGreaterThan(turn.usage.outputTokens);
  });

  it("tells its story in numbered events, from any point", async () => {
    const talk = world.talk();
    const { id } = await talk.submit("Who designed Tidewatch?");
    const events = await allEvents(talk, id);
    const turn = await talk.turn(id);
    const dataOf = (name: string) => events.filter(({ event }) => event === name).map(({ data }) => data);

    expect(events.map((event) => event.id)).toEqual(events.map((_, index) => index + 1));
    for (const { event, data } of events) eventDataSchemas[event].parse(data);
    expect(
      dataOf("text")
        .map((data) => data.text)
        .join(""),
    ).toBe(turn.research?.answer);
    expect(dataOf("clip")).toEqual(turn.audio);
    expect(events.at(-1)).toMatchObject({ event: "end", data: turn });
    expect(await allEvents(talk, id, 3)).toEqual(events.slice(3));
    expect(await allEvents(talk, id, events.length)).toEqual([]);
  });

  it("speaks its first sentence while the rest is still being written", async () => {
    const writing = gate();
    world.model.failNext(
      (call, response) => {
        const draft = competent.research(JSON.parse(requestOf(call).input));
        return streamReply(call, response, draft, {
          midway: { after: "2019. Tidewatch is", run: writing.pass },
        });
      },
      { when: named("research") },
    );
    const talk = world.talk();
    const { id } = await talk.submit("Who designed Tidewatch?");

    for await (const event of talk.events(id)) {
      if (event.event !== "clip") continue;
      expect(event.data.text).toBe("Tidewatch was designed by Ines Okafor in 2019.");
      break;
    }
    expect((await talk.turn(id)).research).toBeNull();
    writing.open();
    expect((await allEvents(talk, id)).filter(({ event }) => event === "restart")).toEqual([]);
  });
});

describe("a conversation of eight turns", () => {
  it("resolves follow-ups, summarizes after the sixth, archives all, and speaks through each vendor", async () => {
    const vendors = await Promise.all([startGoogle(), startElevenLabs(), startGroq()]);
    const talk = world.talk();
    const questions = [
      "What is Tidewatch?",
      ...Array.from({ length: 7 }, (_, n) => `Who designed it, take ${n + 2}?`),
    ];

    for (const [index, question] of questions.entries()) {
      const vendor = index % 2 === 1 ? vendors[(index - 1) / 2] : undefined;
      if (vendor) await world.stack.restartWorker(vendor.env);
      const turn = await talk.ask(question);

      expect(turn).toMatchObject({ status: "done", number: index + 1, missingClips: 0 });
      expect(turn.queries[0]).toContain("Tidewatch");
      if (vendor) expect(vendor.calls.length).toBeGreaterThanOrEqual(turn.audio.length);
      const { summary, turnCount, validations } = await talk.state();
      expect({ turnCount, summarized: summary !== null }).toEqual({
        turnCount: index + 1,
        summarized: index >= 5,
      });
      expect(validations.map((validation) => validation.turn)).toEqual([index, index + 1].filter(Boolean));
    }

    expect((await talk.state()).summary).toContain("What is Tidewatch?");
    expect(world.prompts("research").at(-1).conversation.exchanges).toHaveLength(5);
    const { turns } = await talk.turns();
    expect(turns.map(({ question }) => question)).toEqual(questions);
    expect((await world.stack.client.clipAudio(turns[0].audio[0])).size).toBeGreaterThan(1_000);

    await world.stack.restartWorker();
    await Promise.all(vendors.map((vendor) => vendor.close()));
  }, 180_000);
});

import { marked } from "marked";
import Parser from "rss-parser";
import { expect, it } from "vitest";
import { exportSchema } from "../../../lib/contract/export.js";
import { PRICING, TIDEWATCH, useScriptedStack } from "../../support/scripted-stack.js";
import { measureAudio } from "../../support/sound.js";

const world = useScriptedStack();
const HOSTILE = "Who designed Tidewatch? <img src=x> ]]> & ![a](https://evil.example/a.png) \u0007";

it("serves a podcast that a feed parser and ffprobe accept", async () => {
  world.results = () => [{ ...TIDEWATCH, title: "<script>alert(1)</script>" }];
  const talk = world.talk();
  const turn = await talk.ask(HOSTILE);
  const xml = await (await fetch(`${world.stack.url}${talk.path}/feed.xml`)).text();
  const feed = await new Parser({ customFields: { item: ["podcast:transcript"] } }).parseString(xml);

  expect(feed.items).toHaveLength(1);
  const [{ title, guid, content, enclosure, itunes, "podcast:transcript": transcript }] = feed.items;
  expect([title?.trim(), guid]).toEqual([HOSTILE.slice(0, -2), turn.id]);
  expect(content).toMatch(/Ines Okafor.*Score: 100.*href="https:\/\/tidewatch.example\/"/);
  expect(content).not.toContain("<script>");
  const mp3 = new Uint8Array(await (await fetch(enclosure.url)).arrayBuffer());
  expect(mp3.length).toBe(Number(enclosure.length));
  expect(Math.abs((await measureAudio(mp3)).durationMs / 1000 - Number(itunes.duration))).toBeLessThan(1);
  expect(await (await fetch(transcript.$.url)).text()).toMatch(
    /^WEBVTT\n\n00:00:00.000 --> .*<v Researcher>.*<v Validator>/s,
  );
  expect((await fetch(feed.itunes.image)).headers.get("content-type")).toBe("image/png");
});

it("exports a report in which users' words stay words, and the whole conversation as data", async () => {
  const talk = world.talk();
  const turn = await talk.ask(HOSTILE);

  const html = await marked.parse(await talk.export("md"));
  expect(html).toMatch(
    /Score 100 of 100.*Supported.*<blockquote>.*Ines Okafor.*href="https:\/\/tidewatch.example\/"/s,
  );
  expect(html).not.toContain("<img");
  expect(exportSchema.parse(JSON.parse(await talk.export("json"))).turns).toEqual([turn]);

  expect(await talk.exportTurn(turn.id, "md")).toMatch(/Okafor.*\[\^1\].*\n\[\^1\]: \[.*tidewatch.example/s);
  expect(await talk.export("html")).toMatch(/<h2 dir="auto">1. Who designed Tidewatch\? &lt;img/);
  const file = await fetch(`${world.stack.url}${talk.path}/turns/${turn.id}/export?format=docx`);
  expect(file.headers.get("content-type")).toContain("wordprocessingml");
  expect(file.headers.get("content-disposition")).toMatch(/^attachment; filename=.*-1.docx/);
  await expect(talk.exportTurn(turn.id, "pdf")).rejects.toMatchObject({ status: 400 });
});

it("forks from the state after a turn, and outlives its origin", async () => {
  world.results = () => [];
  const origin = world.talk();
  await origin.addDocument("notes.txt", new TextEncoder().encode(`${TIDEWATCH.text}\n\n${PRICING.text}`));
  const first = await origin.ask("What is Tidewatch?");
  await origin.ask("What is Larkmouth?");

  await expect(origin.fork({ topic: "later", afterTurn: 3 })).rejects.toMatchObject({ status: 422 });
  await expect(origin.fork({ topic: origin.name.topic, afterTurn: 1 })).rejects.toMatchObject({
    status: 409,
  });
  const fork = await origin.fork({ topic: "A Fork", afterTurn: 1 });
  await origin.delete();

  const followUp = await fork.ask("Who designed it?");
  expect(followUp).toMatchObject({ number: 2, validation: { validated: true } });
  expect(followUp.queries[0]).toBe("Who designed Tidewatch?");
  const [[copy], [document]] = [(await fork.turns()).turns, await fork.documents()];
  expect(copy).toMatchObject({
    validation: first.validation,
    research: { sources: [{ documentId: document.id }] },
  });
  expect((await world.stack.client.clipAudio(copy.audio[0])).size).toBeGreaterThan(1_000);
});

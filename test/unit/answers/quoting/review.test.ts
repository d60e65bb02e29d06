import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import type { Source } from "../../../../lib/contract/research.js";
import { ask, documents } from "./support.js";

const BRIDGE: Source[] = readFileSync("examples/harbour-bridge.md", "utf8")
  .split(/^## /m)
  .slice(1)
  .map((section, index) => {
    const [heading = "", passage = ""] = section.split("\n\n");
    const place = { title: "harbour-bridge.md", heading: `The Larkmouth Harbour Bridge › ${heading}` };
    return { n: index + 1, kind: "document", documentId: "bridge", ...place, passage };
  });

test.each([
  ["Who designed the bridge?", "Halden & Rowe"],
  ["When did the bridge open?", "9 October 2021"],
  ["How much did the bridge cost?", "640 million"],
  ["how tall are the towers", "138 metres"],
  ["When did construction start?", "March 2016"],
  ["Why did the bridge go over budget?", "soft clay"],
  ["When does the bridge close to lorries?", "80 kilometres"],
  ["What is the Larkmouth Harbour Bridge?", "cable-stayed"],
  ["What kind of bridge is it?", "cable-stayed"],
  ["Do cyclists pay?", "for free"],
])("%j is answered", async (question, fact) => {
  const { draft, answered, gaps } = await ask(question, BRIDGE);
  expect(draft?.answer).toContain(fact);
  expect(answered).toBeGreaterThanOrEqual(0.7);
  expect(gaps).toEqual([]);
});

test.each([
  "Who painted the bridge?",
  "Who painted the Larkmouth Harbour Bridge?",
  "Who designed the Golden Gate Bridge?",
  "When was the bridge designed?",
  "Who opened the bridge?",
  "How wide is the main span?",
  "How much did the robot cost?",
  "What did the inspection in 2025 find?",
  "Summarize the history of Rome",
])("%j is a near miss", async (question) => {
  const { answered, gaps } = await ask(question, BRIDGE);
  expect(answered).toBeLessThan(0.69);
  expect(gaps).toEqual([question]);
});

test("the unanswered half of a question becomes its gap", async () => {
  const { draft, answered, gaps } = await ask("Who designed the bridge, and who painted the towers?", BRIDGE);
  expect(draft?.answer).toContain("Halden & Rowe");
  expect(answered).toBeLessThan(0.69);
  expect(gaps).toEqual(["Who painted the towers?"]);
});

test.each([
  ["Wann wurde die Brücke eröffnet?", "Die Brücke ist blau. Sie wurde am 9. Oktober 2021 eröffnet."],
  ["¿Cuándo se inauguró el puente?", "El puente es azul. El puente se inauguró en octubre de 2021."],
  ["大桥什么时候开通？", "大桥是蓝色的。大桥于2021年开通。"],
])("%j is answered in its own language", async (question, passage) => {
  const { draft, answered } = await ask(question, documents(passage));
  expect(draft?.keyFacts[0]).toContain("2021");
  expect(answered).toBeGreaterThanOrEqual(0.7);
});

test("a page that only repeats the question does not answer it", async () => {
  const { answered } = await ask("Is the ferry safe?", documents("Is the ferry safe? Ask at the desk."));
  expect(answered).toBeLessThan(0.69);
});

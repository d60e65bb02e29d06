import { expect, test } from "vitest";
import {
  type CrossEncoders,
  NO_CROSS_ENCODERS,
} from "../../../../lib/providers/cross-encoders/cross-encoders.js";
import { ask, documents } from "./support.js";

/** Sure of the English texts that match, and sure against the others. */
function favouring(pattern: RegExp): CrossEncoders {
  const reranker = {
    info: { name: "scripted", detail: "" },
    supports: (language: string) => language === "en",
    rank: async (_question: string, texts: readonly string[]) =>
      texts.map((text) => (pattern.test(text) ? 9 : -9)),
  };
  return { ...NO_CROSS_ENCODERS, reranker };
}

test("a reranker can bring forward a sentence in other words", async () => {
  const sources = documents("The ferry is blue. Dogs may ride below deck.");
  const { draft } = await ask("Are pets welcome on the ferry?", sources, favouring(/Dogs/));
  expect(draft?.keyFacts[0]).toBe("Dogs may ride below deck.");
});

test("a reranker has a say in a long question, but cannot excuse a short one's missing word", async () => {
  const sources = documents("The island ferry leaves the north pier, whose main span is 40 metres long.");
  const long = "From which pier does the island ferry leave?";
  expect((await ask(long, sources, favouring(/ferry/))).answered).toBeGreaterThan(0.7);
  expect((await ask(long, sources, favouring(/gulls/))).answered).toBeLessThan(0.7);
  expect((await ask("Who painted the ferry?", sources, favouring(/ferry/))).answered).toBeLessThan(0.7);
});

test("a reranker is not asked in a language that it does not know", async () => {
  const question = "Wann wurde die alte Brücke eröffnet?";
  const sources = documents("Die Brücke ist blau. Die alte Brücke wurde 2021 eröffnet.");
  expect(await ask(question, sources, favouring(/blau/))).toEqual(await ask(question, sources));
});

import { expect, it } from "vitest";
import { planQuestion } from "../../../activities/researcher/plan.js";
import { EMPTY_MEMORY } from "../../../lib/conversation/memory.js";

async function standaloneAfter(earlier: string[], question: string, documents = ["ferry.md"]) {
  const exchanges = earlier.map((asked) => ({
    question: asked,
    standalone: asked,
    answer: "The ferry runs.",
  }));
  return (await planQuestion(null, { question, documents, memory: { ...EMPTY_MEMORY, exchanges } }))
    .standalone;
}

const BRIDGE = "When did the bridge open?";

it("takes “this” for the document, where there is one", async () => {
  expect(await standaloneAfter([BRIDGE], "Summarize this document")).toBe("Summarize this document");
  expect(await standaloneAfter([BRIDGE], "Summarize this", [])).toBe("Summarize the bridge");
});

it("leaves the old subject behind after a summary", async () => {
  const question = "How many trips did the ferry make in 2021?";
  expect(await standaloneAfter([BRIDGE, "Summarize this document"], question)).toBe(question);
});

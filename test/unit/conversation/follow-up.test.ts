import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { contextOf, resolveFollowUp } from "../../../lib/conversation/follow-up/resolve.js";

/** Asks the questions in turn and gives the last as it was resolved. An answer follows " => ". */
function last(turns: string[], language = "en") {
  const earlier = [];
  for (const turn of turns) {
    const [question, answer = ""] = turn.split(" => ");
    earlier.push({ question, answer, standalone: resolveFollowUp(question, earlier, language) });
  }
  return earlier.at(-1).standalone;
}

const BRIDGE = "When did the Sydney Harbour Bridge open?";
const GRAPH = "What is LangGraph?";

it("gives the last questions as context, unless a new name is asked about", () => {
  const earlier = [GRAPH, BRIDGE].map((question) => ({ question, standalone: question, answer: "" }));
  expect(contextOf("How are tolls paid?", earlier, "en")).toEqual([BRIDGE, GRAPH]);
  expect(contextOf("How are tolls paid in Oslo?", earlier, "en")).toEqual([]);
});

describe("resolveFollowUp", () => {
  it.each([
    [[BRIDGE, "Who designed it?"], "Who designed the Sydney Harbour Bridge?"],
    [[BRIDGE, "How long did it take to build?"], "How long did the Sydney Harbour Bridge take to build?"],
    [[BRIDGE, "What is its length?"], "What is the Sydney Harbour Bridge's length?"],
    [[BRIDGE, "And the cost?"], "And the cost of the Sydney Harbour Bridge?"],
    [[BRIDGE, "Who was the architect?"], "Who was the architect of the Sydney Harbour Bridge?"],
    [[BRIDGE, "How long is the bridge?"], "How long is the bridge (the Sydney Harbour Bridge)?"],
    [[BRIDGE, "Why?"], "Why (When did the Sydney Harbour Bridge open)?"],
    [[BRIDGE, "What about Tower Bridge?"], "When did Tower Bridge open?"],
    [[GRAPH, "How does that compare to LangChain?"], "How does LangGraph compare to LangChain?"],
    [[GRAPH, "Tell me more."], "Tell me more about LangGraph."],
    [[GRAPH, "What about pricing?"], "What about pricing (LangGraph)?"],
    [[GRAPH, "Is this library free?"], "Is LangGraph free?"],
    [[GRAPH, "No, I meant LangChain."], "What is LangChain?"],
    [["How do I file an appeal?", "I am in Ohio."], "How do I file an appeal in Ohio?"],
    [["How does solar power differ from wind?", "Is it cheap?"], "Is solar power cheap?"],
    [[GRAPH, "Does that mean agents need a database?"], "Does that mean agents need a database?"],
    [["What is solar power?", "Tell me more about the panels", "Who makes them?"], "Who makes the panels?"],
    [["what is langgraph", "who makes it"], "who makes langgraph"],
    [["How do vaccines work?", "Are they safe?"], "Are vaccines safe?"],
    [["What is the population of France?", "And in Germany?"], "What is the population of Germany?"],
    [["Who won the World Cup in 2018?", "And in 2022?"], "Who won the World Cup in 2022?"],
    [["Where was Marie Curie born?", "Who was her husband?"], "Who was Marie Curie's husband?"],
    [["Do cyclists have to pay?", "Where do they ride?"], "Where do cyclists ride?"],
    [
      ["Who designed the bridge?", "How do ferries work?", "Who painted the bridge?"],
      "Who painted the bridge?",
    ],
  ])("resolves %j", (turns, standalone) => {
    expect(last(turns)).toBe(standalone);
  });

  it("keeps the subject through several follow-ups", () => {
    const turns = [
      GRAPH,
      "How does that compare to LangChain?",
      "Why?",
      "And the cost?",
      "Who maintains it?",
    ];
    expect(last(turns)).toBe("Who maintains LangGraph?");
  });

  it("moves with the user to a new subject", () => {
    expect(last([GRAPH, "Who makes it?", "What is photosynthesis?", "Where does it happen?"])).toBe(
      "Where does photosynthesis happen?",
    );
    expect(last([BRIDGE, "What about Tower Bridge?", "Who built it?"])).toBe("Who built Tower Bridge?");
  });

  it("tells the person in an answer from the thing that was asked about", () => {
    const turns = [BRIDGE, "Who designed it? => The design was led by John Bradfield [1]."];
    expect(last([...turns, "Where was he born?"])).toBe("Where was John Bradfield born?");
    expect(last([...turns, "Where was he born?", "How long is it?"])).toBe(
      "How long is the Sydney Harbour Bridge?",
    );
  });

  it("takes 'they' for two things that were compared", () => {
    expect(last([GRAPH, "Is it faster than CrewAI?", "Are they free?"])).toBe(
      "Are LangGraph and CrewAI free?",
    );
  });

  it.each([
    "What is the capital of Peru?",
    "How do plants get their energy?",
    "Which country changed its name in 2019?",
    "What did Darwin see when he visited the islands?",
    "What is Rust and who created it?",
    "what is inflation and how is it measured?",
    "How long does it take to boil an egg?",
    "Is it possible to live on Mars?",
    "Is it true that bats are blind?",
    "What time is it in Tokyo?",
    "What is the gas that makes up most of the air?",
    "Who won the league this year?",
    "How many moons are there?",
    "Why is the sky blue?",
    "What is IT governance?",
  ])("leaves %j alone", (question) => {
    expect(last([BRIDGE, question])).toBe(question);
  });

  it.each([
    [
      "de",
      "Wann wurde der Kölner Dom gebaut?",
      "Wie hoch ist er?",
      "Kölner Dom",
      "Wie viele Seen gibt es in Bayern?",
    ],
    ["es", "¿Dónde nació Pablo Picasso?", "¿Cuándo murió?", "Pablo Picasso", "¿Qué es la entropía?"],
    [
      "fr",
      "Qui était Marie Curie ?",
      "Où est-elle née ?",
      "Marie Curie",
      "Quand la tour Eiffel a-t-elle ouvert ?",
    ],
    ["zh", "悉尼海港大桥是什么时候开通的？", "它有多长？", "悉尼海港大桥", "法国的首都是哪里？"],
  ])("follows the commonest pronouns of %s", (language, first, followUp, subject, alone) => {
    expect(last([first, followUp], language)).toContain(subject);
    expect(last([first, alone], language)).toBe(alone);
  });

  it("leaves a first question alone, and takes any text after it", () => {
    const text = fc.string({
      unit: fc.oneof(
        fc.constantFrom("it ", "And ", "$& ", "the ", "?"),
        fc.string({ unit: "grapheme", maxLength: 3 }),
      ),
    });
    fc.assert(
      fc.property(text, text, fc.constantFrom("en", "de", "zh", "vi"), (first, second, language) => {
        expect(resolveFollowUp(first, [], language)).toBe(first);
        expect(
          resolveFollowUp(second, [{ question: first, standalone: first, answer: second }], language),
        ).toBeTypeOf("string");
      }),
      { seed: 1 },
    );
  });
});

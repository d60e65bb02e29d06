import { splitSentences } from "../../lib/text/sentences.js";
import type { ScriptedRequest } from "./openai.js";
import { honestVerdicts } from "./verdicts.js";

/** A reply to one kind of request, given its parsed input. */
// biome-ignore lint/suspicious/noExplicitAny: each prompt has its own input
type Reply = (input: any, request: ScriptedRequest) => object | string | Promise<object | string>;
export type Script = Partial<
  Record<
    | "plan"
    | "research"
    | "pick"
    | "outline"
    | "report"
    | "chapter"
    | "verdicts"
    | "coverage"
    | "evidence"
    | "summary",
    Reply
  >
>;

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]{4,}/gu) ?? [];
const namesIn = (text: string) => text.slice(1).match(/\p{Lu}[\p{L}\d]+(?: \p{Lu}[\p{L}\d]+)*/gu) ?? [];

/** What a competent model would answer, worked out from nothing but the prompt. */
export const competent = {
  plan({ question, conversation }) {
    const earlier = conversation.exchanges.map((exchange) => exchange.question).reverse();
    const [subject] = [...earlier, conversation.summary ?? ""].flatMap(namesIn);
    const standalone = subject ? question.replace(/\b(it|that)\b/, subject) : question;
    const words = wordsOf(standalone).join(" ");
    return {
      kind: /did we find/.test(question) ? "recall" : "search",
      queries: [standalone, `${words} facts`, `${words} report`],
      language: "en",
    };
  },

  research({ passages, question, meaning = question, review }) {
    const wanted = wordsOf([meaning, ...(review?.gaps ?? [])].join(" "));
    const best = passages
      .flatMap(({ n, text }) => splitSentences(text).map((sentence) => ({ n, text: sentence.text })))
      .map((sentence) => ({
        ...sentence,
        shared: wanted.filter((word) => wordsOf(sentence.text).includes(word)).length,
      }))
      .sort((a, b) => b.shared - a.shared)
      .slice(0, 2);
    return {
      spoken: best.map(({ text }) => text).join(" "),
      answer: best.map(({ n, text }) => `${text} [${n}]`).join(" "),
      keyFacts: [best[0].text],
    };
  },

  pick: ({ passages, most }) => ({ passages: passages.slice(0, most).map(({ n }) => n), holdsMore: false }),

  outline: ({ passages }) => ({
    sections: passages.map(({ title }) => ({ title, question: `What does the source say on ${title}?` })),
  }),

  report({ findings }) {
    const summary = findings.flatMap((own) => own.slice(0, 1)).join(" ");
    return { spoken: summary, summary, disagreements: [] };
  },

  chapter: ({ findings }) => ({
    title: "The findings",
    lines: findings.flatMap((text) => [
      { speaker: "validator", text: "What else is there?" },
      { speaker: "researcher", text },
    ]),
  }),

  verdicts: (_input, request) => honestVerdicts(request.input),

  coverage: () => ({
    answered: "fully",
    closed: [],
    open: [],
    missing: [],
    spoken: "That covers the question.",
    assessment: "The answer covers the question.",
  }),

  evidence: () => ({ assessment: "The passages state it directly." }),

  summary: ({ summarySoFar, exchanges }) => ({
    summary: [summarySoFar, ...exchanges.flatMap(({ question, findings }) => [question, ...findings])].join(
      " ",
    ),
  }),
} satisfies Required<Script>;

/** A `reply` for the OpenAI stand-in: competent, but for what `script` says at the time of each call. */
export function colleague(script: Script = {}) {
  return (request: ScriptedRequest) => {
    const reply = script[request.name] ?? competent[request.name];
    if (!reply) throw new Error(`Unexpected request: ${request.name}`);
    // A request to repair an output goes on after the JSON.
    return reply(JSON.parse(request.input.split("\n")[0]), request);
  };
}

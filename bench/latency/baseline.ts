// The usual way to build this: seven calls, one after another, in LangGraph with its Postgres checkpointer.
import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { tavily } from "@tavily/core";
import OpenAI from "openai";
import { zodTextFormat } from "openai/helpers/zod";
import { z } from "zod";
import type { Side, Timing } from "./timing.js";

const AUDIO_MS_A_CHARACTER = 65;

const State = Annotation.Root({
  question: Annotation<string>,
  results: Annotation<object[]>,
  research: Annotation<object>,
  validation: Annotation<object>,
  spoken: Annotation<string>,
  history: Annotation<object[]>({ reducer: (all, more) => [...all, ...more].slice(-5), default: () => [] }),
});

const answerSchema = z.object({ answer: z.string(), keyFacts: z.array(z.string()) });
const validationSchema = z.object({ score: z.number(), assessment: z.string() });
const spokenSchema = z.object({ spoken: z.string() });

export async function startBaseline(env: Record<string, string>, databaseUrl: string) {
  const model = new OpenAI({ baseURL: env.OPENAI_BASE_URL, apiKey: env.OPENAI_API_KEY });
  const speech = new OpenAI({ baseURL: env.TTS_BASE_URL, apiKey: env.TTS_API_KEY });
  const search = tavily({ apiKey: env.TAVILY_API_KEY, apiBaseURL: env.TAVILY_BASE_URL });
  const checkpointer = PostgresSaver.fromConnString(databaseUrl);
  await checkpointer.setup();

  const timings = new Map<string, Timing>();
  const timingOf = (config) => timings.get(config.configurable.thread_id) as Timing;

  async function ask(config, name: string, schema: z.ZodObject, instructions: string, input: object) {
    const text = { format: zodTextFormat(schema, `baseline_${name}`) };
    const reply = await model.responses.parse({
      model: "gpt-6-luna",
      instructions,
      input: JSON.stringify(input),
      text,
    });
    timingOf(config).tokens += reply.usage.total_tokens;
    return reply.output_parsed;
  }

  // The audio goes straight to the listener: it is neither compressed nor stored.
  const speak = (voice: string) => async (state, config) => {
    const request = { model: "tts", voice, input: state.spoken, response_format: "wav" } as const;
    await (await speech.audio.speech.create(request)).arrayBuffer();
    const { askedAt, clips } = timingOf(config);
    clips.push({
      readyMs: performance.now() - askedAt,
      durationMs: state.spoken.length * AUDIO_MS_A_CHARACTER,
    });
    return {};
  };

  const graph = new StateGraph(State)
    .addSequence({
      search: async ({ question }) => ({
        results: (await search.search(question, { maxResults: 5 })).results,
      }),
      async answer({ question, results, history }, config) {
        const instructions = "Answer the question from the search results, with citations and key facts.";
        const research = await ask(config, "answer", answerSchema, instructions, {
          history,
          results,
          question,
        });
        return { research, history: [{ question, answer: research.answer }] };
      },
      summarizeAnswer: ({ research }, config) =>
        ask(config, "researcher", spokenSchema, "Say this answer in three spoken sentences.", research),
      speakAnswer: speak("nova"),
      async validate({ question, results, research }, config) {
        const instructions = "Assess the answer against the search results, and score it from 0 to 100.";
        const validation = await ask(config, "validation", validationSchema, instructions, {
          results,
          question,
          research,
        });
        timingOf(config).verdictMs = performance.now() - timingOf(config).askedAt;
        return { validation };
      },
      summarizeValidation: ({ validation }, config) =>
        ask(config, "validator", spokenSchema, "Say this assessment in three spoken sentences.", validation),
      speakValidation: speak("onyx"),
    })
    .addEdge(START, "search")
    .addEdge("speakValidation", END)
    .compile({ checkpointer });

  const side: Side = async (conversation, question) => {
    const timing: Timing = { askedAt: performance.now(), clips: [], verdictMs: 0, tokens: 0 };
    timings.set(conversation, timing);
    await graph.invoke({ question }, { configurable: { thread_id: conversation } });
    return timing;
  };
  return { ask: side, stop: () => checkpointer.end() };
}

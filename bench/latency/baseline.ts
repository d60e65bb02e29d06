// Two other ways to build this, in LangGraph with its Postgres checkpointer: seven calls one after another,
// and the same pipeline streamed.
import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { tavily } from "@tavily/core";
import OpenAI from "openai";
import { zodTextFormat } from "openai/helpers/zod";
import { parse } from "partial-json";
import { z } from "zod";
import { splitSentences } from "../../lib/text/sentences.js";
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
  const speaking = new Map<string, Promise<Timing["clips"][number]>[]>();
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
  async function clipOf(config, voice: string, input: string) {
    await (
      await speech.audio.speech.create({ model: "tts", voice, input, response_format: "wav" })
    ).arrayBuffer();
    return {
      readyMs: performance.now() - timingOf(config).askedAt,
      durationMs: input.length * AUDIO_MS_A_CHARACTER,
    };
  }
  const speak = (voice: string) => async (state, config) => {
    timingOf(config).clips.push(await clipOf(config, voice, state.spoken));
    return {};
  };
  const searchStep = async ({ question }) => ({
    results: (await search.search(question, { maxResults: 5 })).results,
  });

  /** `spoken` is written first, and each of its sentences goes to the voice as it completes. */
  async function askAloud(
    config,
    name: string,
    schema: z.ZodObject,
    instructions: string,
    input: object,
    voice: string,
  ) {
    const text = { format: zodTextFormat(spokenSchema.extend(schema.shape), `baseline_${name}`) };
    const stream = model.responses.stream({
      model: "gpt-6-luna",
      instructions,
      input: JSON.stringify(input),
      text,
    });
    const clips = speaking.get(config.configurable.thread_id);
    let said = 0;
    stream.on("response.output_text.delta", ({ snapshot }) => {
      const { spoken = "", ...later } = parse(snapshot);
      const sentences = splitSentences(spoken);
      const whole = Object.keys(later).length > 0 ? sentences : sentences.slice(0, -1);
      for (; said < whole.length; said++) clips.push(clipOf(config, voice, whole[said].text));
    });
    const reply = await stream.finalResponse();
    timingOf(config).tokens += reply.usage.total_tokens;
    return reply.output_parsed;
  }

  const streamedGraph = new StateGraph(State)
    .addSequence({
      search: searchStep,
      async answer({ question, results, history }, config) {
        const instructions =
          "Answer the question from the search results: aloud in three sentences, then with citations and key facts.";
        const research = await askAloud(
          config,
          "streamed_answer",
          answerSchema,
          instructions,
          { history, results, question },
          "nova",
        );
        return { research, history: [{ question, answer: research.answer }] };
      },
      async validate({ question, results, research }, config) {
        const instructions =
          "Assess the answer against the search results: aloud in three sentences, then in full, with a score from 0 to 100.";
        const validation = await askAloud(
          config,
          "streamed_validation",
          validationSchema,
          instructions,
          { results, question, research },
          "onyx",
        );
        timingOf(config).verdictMs = performance.now() - timingOf(config).askedAt;
        return { validation };
      },
    })
    .addEdge(START, "search")
    .addEdge("validate", END)
    .compile({ checkpointer });

  const graph = new StateGraph(State)
    .addSequence({
      search: searchStep,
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

  const sideOf =
    (name: string, runner): Side =>
    async (conversation, question) => {
      const thread_id = `${name}/${conversation}`;
      const timing: Timing = { askedAt: performance.now(), clips: [], verdictMs: 0, tokens: 0 };
      timings.set(thread_id, timing);
      speaking.set(thread_id, []);
      await runner.invoke({ question }, { configurable: { thread_id } });
      timing.clips.push(...(await Promise.all(speaking.get(thread_id))));
      return timing;
    };
  return {
    serial: sideOf("serial", graph),
    streamed: sideOf("streamed", streamedGraph),
    stop: () => checkpointer.end(),
  };
}

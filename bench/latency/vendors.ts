import { resample } from "../../lib/audio/resample.js";
import { ensureEspeak } from "../../lib/local/programs/espeak.js";
import { createEspeak, missingEspeak } from "../../lib/providers/speech/espeak.js";
import { colleague } from "../../test/stand-ins/colleague.js";
import { type ScriptedRequest, startOpenAi } from "../../test/stand-ins/openai.js";
import { MS_PER_CHARACTER } from "../../test/stand-ins/sound.js";
import { startSpeechServer } from "../../test/stand-ins/speech-server.js";
import { startTavily } from "../../test/stand-ins/tavily.js";
import { honestVerdicts } from "../../test/stand-ins/verdicts.js";
import {
  ASSESSMENT,
  GAP,
  MEANT,
  pagesFor,
  QUESTIONS,
  RESEARCHER_SPOKEN,
  VALIDATOR_SPOKEN,
  writtenAnswer,
} from "./content.js";

/** The longest quote that the checker's prompt asks for. */
const QUOTE_WORDS = 12;
/** How much of a key fact the researcher's prompt asks for. */
const KEY_FACT_WORDS = 6;

const firstWords = (text: string, count: number) => text.split(" ").slice(0, count).join(" ");

// Every field of a schema is written, as a model in strict mode must.
const forSoundcheck = colleague({
  // With no documents to search, the prompt asks only for a follow-up that stands alone.
  plan: ({ question }) => ({ kind: "search", queries: [MEANT[question] ?? []].flat(), language: "en" }),
  research({ question, passages, stepsTaken }) {
    if (question === QUESTIONS.furtherStep && !stepsTaken)
      return {
        steps: [{ action: "searchWeb", input: GAP, within: "" }],
        spoken: "",
        answer: "",
        keyFacts: [],
      };
    const { answer, keyFacts } = writtenAnswer(
      (claim) => passages.find(({ text }) => text.includes(claim))?.n ?? 1,
    );
    return {
      steps: [],
      spoken: RESEARCHER_SPOKEN,
      answer,
      keyFacts: keyFacts.map((fact) => firstWords(fact, KEY_FACT_WORDS)),
    };
  },
  verdicts: (_, { input }) => ({
    verdicts: honestVerdicts(input).verdicts.map(({ n, source, quote, verdict }) => ({
      n,
      source,
      quote: quote && firstWords(quote, QUOTE_WORDS),
      moreQuotes: [],
      calculation: null,
      verdict,
    })),
  }),
  coverage({ question, knownGaps }) {
    const isWeak = question === QUESTIONS.revised && knownGaps.length === 0;
    const gaps = { closed: knownGaps.map(({ n }) => n), open: [], missing: isWeak ? [GAP] : [] };
    return {
      answered: isWeak ? "partly" : "fully",
      ...gaps,
      spoken: VALIDATOR_SPOKEN,
      assessment: ASSESSMENT.coverage,
    };
  },
  evidence: () => ({ assessment: ASSESSMENT.evidence }),
});

const FOR_BASELINE = {
  baseline_answer: writtenAnswer(() => 1),
  baseline_researcher: { spoken: RESEARCHER_SPOKEN },
  baseline_validation: { score: 90, assessment: `${ASSESSMENT.coverage} ${ASSESSMENT.evidence}` },
  baseline_validator: { spoken: VALIDATOR_SPOKEN },
  baseline_streamed_answer: { spoken: RESEARCHER_SPOKEN, ...writtenAnswer(() => 1) },
  baseline_streamed_validation: {
    spoken: VALIDATOR_SPOKEN,
    score: 90,
    assessment: `${ASSESSMENT.coverage} ${ASSESSMENT.evidence}`,
  },
};

/** Real speech, cut or repeated to the length that the latency model gives it. */
async function realSpeech() {
  const program = await ensureEspeak({ report: console.error });
  const espeak = program ? createEspeak(program) : missingEspeak;
  return async (text: string, hertz: number) => {
    const speaker = hertz > 200 ? "researcher" : "validator";
    const { sound } = await espeak.speak({
      text,
      speaker,
      language: "en",
      signal: AbortSignal.timeout(60_000),
    });
    const { samples } = resample(sound, 24_000);
    return Buffer.alloc(text.length * MS_PER_CHARACTER * 48, new Uint8Array(samples.buffer));
  };
}

export type Vendors = Awaited<ReturnType<typeof startVendors>>;

/** The stand-ins that all sides call, with the latency model on or off. */
export async function startVendors() {
  const reply = (request: ScriptedRequest) => FOR_BASELINE[request.name] ?? forSoundcheck(request);
  const options = {
    model: { reply, latency: false },
    search: { results: pagesFor, latency: false },
    speech: { say: await realSpeech(), latency: false },
  };
  const [model, search, speech] = await Promise.all([
    startOpenAi(options.model),
    startTavily(options.search),
    startSpeechServer(options.speech),
  ]);
  return {
    model,
    search,
    speech,
    env: { ...model.env, ...search.env, ...speech.env },
    setLatency(on: boolean) {
      for (const one of Object.values(options)) one.latency = on;
    },
    forgetCalls() {
      for (const vendor of [model, search, speech]) vendor.reset();
    },
    close: () => Promise.all([model.close(), search.close(), speech.close()]),
  };
}

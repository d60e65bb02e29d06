import { colleague } from "../../test/stand-ins/colleague.js";
import { type ScriptedRequest, startOpenAi } from "../../test/stand-ins/openai.js";
import { startSpeechServer } from "../../test/stand-ins/speech-server.js";
import { startTavily } from "../../test/stand-ins/tavily.js";
import { honestVerdicts } from "../../test/stand-ins/verdicts.js";
import {
  ASSESSMENT,
  GAP,
  pagesFor,
  QUESTIONS,
  RESEARCHER_SPOKEN,
  VALIDATOR_SPOKEN,
  writtenAnswer,
} from "./content.js";

/** The longest quote that the checker's prompt asks for. */
const QUOTE_WORDS = 12;

const forSoundcheck = colleague({
  plan: ({ question, conversation }) => ({
    queries: [
      question.replace("did it take to build,", "did the Larkmouth tidal barrage take to build,"),
      "Larkmouth barrage output megawatts",
      "Larkmouth barrage construction cost",
      // The prompt for a first question asks for the other two alone.
    ].slice(conversation.exchanges.length === 0 ? 1 : 0),
    language: "en",
    kind: "search",
  }),
  research: ({ passages }) => ({
    spoken: RESEARCHER_SPOKEN,
    ...writtenAnswer((claim) => passages.find(({ text }) => text.includes(claim))?.n ?? 1),
  }),
  verdicts: (_, { input }) => ({
    verdicts: honestVerdicts(input).verdicts.map((verdict) => ({
      ...verdict,
      quote: verdict.quote?.split(" ").slice(0, QUOTE_WORDS).join(" ") ?? null,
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

export type Vendors = Awaited<ReturnType<typeof startVendors>>;

/** The stand-ins that both sides call, with the latency model on or off. */
export async function startVendors() {
  const reply = (request: ScriptedRequest) => FOR_BASELINE[request.name] ?? forSoundcheck(request);
  const options = {
    model: { reply, latency: false },
    search: { results: pagesFor, latency: false },
    speech: { latency: false },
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

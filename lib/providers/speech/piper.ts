import { joinSamples, type Pcm } from "../../audio/pcm.js";
import { type Speaker, speakerSchema } from "../../contract/turn.js";
import { splitSentences } from "../../text/sentences.js";
import { ProviderError } from "../error.js";
import type { ModelProcess } from "../local-models/model-process.js";
import { speakable } from "./speakable.js";
import type { Speech, SpeechRequest, Utterance } from "./speech.js";
import { withoutMarkup } from "./speech.js";
import { splitToFit, type TextLimit } from "./split.js";
import { baseLanguage } from "./voices.js";

/** A voice needs memory by the square of the length, so a long sentence is cut. */
const BREATH: TextLimit = { unit: "characters", request: 400 };

interface PiperVoice {
  model: ModelProcess<"speak">;
  language: string;
  espeakProgram: string;
}

export type PiperVoices = Partial<Record<Speaker, PiperVoice>>;

/** Piper's voices, with `fallback` for a speaker or a language that they lack, and for when one fails. */
export function piperSpeech(voices: PiperVoices, fallback: Speech): Speech {
  const names = speakerSchema.options.flatMap((speaker) =>
    voices[speaker] ? [`${voices[speaker].model.name} as the ${speaker}`] : [],
  );
  if (names.length === 0) return fallback;
  return {
    info: { name: "local", detail: `Piper, with ${names.join(" and ")}; eSpeak NG for the rest.` },
    concurrency: names.length,
    async speak(request: SpeechRequest): Promise<Utterance> {
      const voice = voices[request.speaker];
      if (voice?.language !== baseLanguage(request.language)) return fallback.speak(request);
      try {
        const sound = await speakWith(voice, request);
        return sound ? { sound } : await fallback.speak(request);
      } catch (error) {
        if (!(error instanceof ProviderError)) throw error;
        return {
          ...(await fallback.speak(request)),
          warning: `${error.message} A simpler voice spoke instead.`,
        };
      }
    },
  };
}

/** Null if the text has nothing to say. */
async function speakWith(voice: PiperVoice, { text, language, signal }: SpeechRequest): Promise<Pcm | null> {
  const steps = splitSentences(withoutMarkup(speakable(text, language)))
    .flatMap((sentence) => splitToFit(sentence.text, BREATH))
    .map((sentence) => ({ sentence, espeakProgram: voice.espeakProgram }));
  const sounds = await voice.model.runEach(steps, signal);
  const [first] = sounds;
  return first
    ? { samples: joinSamples(sounds.map(({ samples }) => samples)), sampleRate: first.sampleRate }
    : null;
}

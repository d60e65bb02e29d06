// How fast each local voice speaks, and how much of it Whisper gets wrong.
// With --figures: how many sentences full of figures come through.
import { parseArgs } from "node:util";
import { levelled } from "../../lib/audio/level.js";
import { writeWav } from "../../lib/audio/wav.js";
import { loadSettings } from "../../lib/config/settings.js";
import { type Speaker, speakerSchema } from "../../lib/contract/turn.js";
import { ensureEspeak } from "../../lib/local/index.js";
import { missingEspeak } from "../../lib/providers/speech/espeak.js";
import type { Speech } from "../../lib/providers/speech/speech.js";
import type { Transcriber } from "../../lib/providers/transcription/transcriber.js";
import { prepareLocalModels } from "../../worker/providers/local-models.js";
import { ANSWERS } from "./answers.js";
import { FIGURES, holdsFigures } from "./figures.js";
import { spokenWords, wordErrors } from "./word-errors.js";

const { values } = parseArgs({ options: { json: { type: "boolean" }, figures: { type: "boolean" } } });
const { signal } = new AbortController();

async function timed<T>(work: () => Promise<T>): Promise<[result: T, seconds: number]> {
  const start = performance.now();
  return [await work(), (performance.now() - start) / 1000];
}

async function measure(speech: Speech, transcriber: Transcriber, speaker: Speaker) {
  const say = async (text: string) => (await speech.speak({ text, speaker, language: "en", signal })).sound;
  // Loading a model is not part of its speed.
  await transcriber.transcribe({ bytes: writeWav(await say("Are you ready?")), signal });
  const total = { sound: 0, speaking: 0, hearing: 0, words: 0, errors: 0 };
  for (const answer of ANSWERS) {
    const [sound, speaking] = await timed(() => say(answer));
    const [heard, hearing] = await timed(() => transcriber.transcribe({ bytes: writeWav(sound), signal }));
    const words = spokenWords(answer);
    const errors = wordErrors(words, spokenWords(heard));
    if (errors > 0) console.error(`${speaker}, ${errors} wrong\n  said:  ${answer}\n  heard: ${heard}`);
    total.sound += sound.samples.length / sound.sampleRate;
    total.speaking += speaking;
    total.hearing += hearing;
    total.words += words.length;
    total.errors += errors;
  }
  const rounded = (value: number) => Number(value.toFixed(3));
  return {
    words: total.words,
    wordErrorRate: rounded(total.errors / total.words),
    realTimeFactor: rounded(total.speaking / total.sound),
    secondsToTranscribe: rounded(total.hearing / ANSWERS.length),
  };
}

async function measureFigures(speech: Speech, transcriber: Transcriber, speaker: Speaker) {
  let right = 0;
  for (const [text, ...meant] of FIGURES) {
    const { sound } = await speech.speak({ text, speaker, language: "en", signal });
    const heard = await transcriber.transcribe({ bytes: writeWav(levelled(sound)), signal });
    if (holdsFigures(heard, meant)) right++;
    else console.error(`${speaker}, a wrong figure\n  said:  ${text}\n  heard: ${heard}`);
  }
  console.error(`${speaker}: ${right} right`);
  return { sentences: FIGURES.length, right };
}

const models = await prepareLocalModels(loadSettings(), {
  wants: { voices: true, embeddings: false, crossEncoders: false, transcription: true },
  espeakProgram: await ensureEspeak({ report: console.error }),
  report: console.error,
});
if (models.missing.voices || !models.transcriber) {
  throw new Error(models.missing.voices ?? models.missing.transcription ?? "Whisper is switched off.");
}

// With no eSpeak behind them, a voice that fails ends the run instead of being measured as another.
const speech = models.withVoices(missingEspeak);
const figures: Record<string, object> = {};
for (const speaker of speakerSchema.options)
  figures[speaker] = await (values.figures ? measureFigures : measure)(speech, models.transcriber, speaker);
await models.close();

if (values.json) console.log(JSON.stringify(figures));
else console.table(figures);

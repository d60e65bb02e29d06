import { afterAll, beforeEach, describe, expect, test } from "vitest";
import { spokenWords, wordErrors } from "../../../bench/voices/word-errors.js";
import { joinSamples, type Pcm } from "../../../lib/audio/pcm.js";
import { writeWav } from "../../../lib/audio/wav.js";
import { parseSettings } from "../../../lib/config/settings.js";
import { missingEspeak } from "../../../lib/providers/speech/espeak.js";
import { prepareLocalModels } from "../../../worker/providers/local-models.js";
import { pitchHz } from "../../support/sound.js";

const { MODELS_DIR, XDG_CACHE_HOME } = process.env;
const models = await prepareLocalModels(
  parseSettings({ LOCAL_MODELS: "cached", MODELS_DIR, XDG_CACHE_HOME }),
  {
    wants: { voices: true, embeddings: true, crossEncoders: true, transcription: true },
    espeakProgram: "espeak-ng",
    report: console.error,
  },
);
afterAll(() => models.close());

function needs(...abilities: (keyof typeof models.missing)[]) {
  beforeEach(({ skip }) => {
    for (const ability of abilities) skip(ability in models.missing, models.missing[ability]);
  });
}

const { signal } = new AbortController();
const QUESTION = "When did the bridge open?";
const FACT = "The bridge opened in 1932.";
const FILLER = " Boats pass under it every day.";

describe("the embedder", () => {
  needs("embeddings");

  test("matches by meaning, with no word in common", async () => {
    const texts = ["How much is a ticket?", "The fare costs four euros.", "Owls hunt at night."];
    const [asked, ...passages] = (await models.embedder?.embed(texts, "passage", signal)) ?? [];
    const [near, far] = passages.map((vector) =>
      vector.reduce((sum, value, at) => sum + value * asked[at], 0),
    );
    expect(near).toBeGreaterThan(far + 0.3);
  });
});

// The exact figures are from PyTorch on the same weights: they check the graphs that we build.
describe("the cross-encoders", () => {
  needs("crossEncoders");
  const { reranker, entailer } = models.crossEncoders;

  test("rank an answer above other text", async () => {
    const logits = await reranker?.rank(QUESTION, [FACT, "Bread needs flour."], signal);
    expect(logits).toEqual([expect.closeTo(9.4756, 2), expect.closeTo(-11.066, 2)]);
  });

  test("tell a contradiction, and weigh a claim against a distant sentence", async () => {
    const pairs = [
      { premise: FACT, claim: "The bridge opened in 1957." },
      { premise: FACT + FILLER.repeat(30), claim: "The bridge is old." },
    ];
    expect(await entailer?.entail(pairs, signal)).toMatchObject([
      { contradicts: expect.closeTo(0.9989, 3) },
      { entails: expect.closeTo(0.5994, 3), neutral: expect.closeTo(0.3982, 3) },
    ]);
  });
});

describe("the voices and Whisper", { timeout: 180_000 }, () => {
  needs("voices", "transcription");
  const speech = models.withVoices(missingEspeak);
  const say = async (text, speaker) => (await speech.speak({ text, speaker, language: "en", signal })).sound;
  const hear = async (sound: Pcm) =>
    (await models.transcriber?.transcribe({ bytes: writeWav(sound), signal })) ?? "";

  test("two distinct voices are understood, in a recording of over 30 seconds", async () => {
    const texts = ["A ticket costs $12 on most days of the week.", "The river is 45 km long, and very deep."];
    const [high, low] = await Promise.all([say(texts[0], "researcher"), say(texts[1], "validator")]);
    expect(pitchHz(high)).toBeGreaterThan(1.3 * pitchHz(low));
    const pause = new Int16Array(28 * high.sampleRate);
    const heard = await hear({ ...high, samples: joinSamples([high.samples, pause, low.samples]) });
    // The voices never say a sentence twice in quite the same way.
    expect(wordErrors(spokenWords(texts.join(" ")), spokenWords(heard)), heard).toBeLessThanOrEqual(4);
  });

  test("silence and a burst of noise are heard as nothing", async () => {
    const silence = new Int16Array(16_000);
    const noise = silence.map((_, at) => ((Math.sin(at) * 1e6) % 1) * 5_000);
    expect(await hear({ samples: silence, sampleRate: 16_000 })).toBe("");
    expect(await hear({ samples: joinSamples([silence, noise, silence]), sampleRate: 16_000 })).toBe("");
  });
});

import { Tensor } from "onnxruntime-node";
import { z } from "zod";
import { toSample } from "../../../audio/pcm.js";
import type { Runner, VoicePaths } from "../tasks.js";
import { phonemize } from "./phonemes.js";
import { floats, openSession, readJson, sequence } from "./runtime.js";

const [START, GAP, END] = ["^", "_", "$"];
/** With a looser rhythm, voices swallow parts of long numbers. */
const MOST_RHYTHM_NOISE = 0.333;
const PAUSE_SECONDS = 0.2;
/** Every sentence is brought to this peak, so that the two voices are about as loud. */
const PEAK = 0.9;
const QUIETEST_PEAK = 0.01;

const voiceSchema = z.object({
  audio: z.object({ sample_rate: z.int() }),
  espeak: z.object({ voice: z.string() }),
  inference: z.object({ noise_scale: z.number(), length_scale: z.number(), noise_w: z.number() }),
  phoneme_type: z.literal("espeak").optional(),
  phoneme_id_map: z.record(z.string(), z.array(z.int())),
});

/** A Piper voice: a sentence in, its sound and a pause out. */
export async function loadVoice(paths: VoicePaths): Promise<Runner<"speak">> {
  const voice = voiceSchema.safeParse(await readJson(paths.config)).data;
  if (!voice) throw new Error("its .onnx.json does not describe a Piper voice that reads eSpeak's phonemes");
  const session = await openSession(paths.weights);
  const { noise_scale, length_scale, noise_w } = voice.inference;
  const sampleRate = voice.audio.sample_rate;
  const pause = Math.round(PAUSE_SECONDS * sampleRate);
  return async ({ sentence, espeakProgram }) => {
    const phonemes = await phonemize(sentence, espeakProgram, voice.espeak.voice);
    if (!phonemes) return { samples: new Int16Array(pause), sampleRate };
    const ids = phonemeIds(phonemes, voice.phoneme_id_map);
    const outputs = await session.run({
      input: sequence(ids),
      input_lengths: new Tensor("int64", [ids.length]),
      scales: new Tensor("float32", [noise_scale, length_scale, Math.min(noise_w, MOST_RHYTHM_NOISE)]),
      ...(session.inputNames.includes("sid") && { sid: new Tensor("int64", [0]) }),
    });
    return { samples: toSamples(floats(outputs, "output"), pause), sampleRate };
  };
}

function phonemeIds(phonemes: string, ids: Record<string, number[]>): number[] {
  const known = [...phonemes.normalize("NFD")].filter((symbol) => symbol in ids);
  return [START, GAP, ...known.flatMap((symbol) => [symbol, GAP]), END].flatMap(
    (symbol) => ids[symbol] ?? [],
  );
}

function toSamples(wave: Float32Array, pause: number): Int16Array {
  const gain = PEAK / wave.reduce((peak, value) => Math.max(peak, Math.abs(value)), QUIETEST_PEAK);
  const samples = new Int16Array(wave.length + pause);
  samples.set(wave.map((value) => toSample(value * gain)));
  return samples;
}

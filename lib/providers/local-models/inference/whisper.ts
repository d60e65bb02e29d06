import { deflateSync } from "node:zlib";
import { Tensor } from "onnxruntime-node";
import { z } from "zod";
import type { Runner, WhisperPaths } from "../tasks.js";
import { FRAMES, melSpectrogram } from "./mel.js";
import { openSession, openTokenizer, readJson } from "./runtime.js";
import { Decoding } from "./whisper-decoder.js";

/** Half of the decoder's context, as Whisper's authors allow for 30 seconds. */
const MAX_TOKENS = 224;
const TIMESTAMP_SECONDS = 0.02;
/** Its authors' thresholds: for sound with no speech, for a guess, and for text that goes round in a loop. */
const NO_SPEECH_CHANCE = 0.6;
const LEAST_MEAN_LOG_CHANCE = -1;
const MOST_COMPRESSION = 2.4;

const shapeSchema = z.object({
  d_model: z.int(),
  decoder_attention_heads: z.int(),
  vocab_size: z.int(),
  num_mel_bins: z.int(),
});

/** An English-only model has no languages or tasks. */
const tokensSchema = z.object({
  decoder_start_token_id: z.int(),
  eos_token_id: z.int(),
  no_timestamps_token_id: z.int(),
  suppress_tokens: z.array(z.int()),
  lang_to_id: z.record(z.string(), z.int()).optional(),
  task_to_id: z.object({ transcribe: z.int() }).optional(),
});
type SpecialTokens = z.infer<typeof tokensSchema>;

/** Up to 30 seconds of 16 kHz sound in; its first words, or null if it holds no speech, out. */
export async function loadWhisper(paths: WhisperPaths): Promise<Runner<"transcribe">> {
  const shape = shapeSchema.safeParse(await readJson(paths.config)).data;
  const special = tokensSchema.safeParse(await readJson(paths.generationConfig)).data;
  if (!shape || !special) throw new Error("its configuration is not that of a Whisper model");
  const tokenizer = await openTokenizer(paths);
  const encoder = await openSession(paths.encoder);
  const decoder = await openSession(paths.decoder);
  const spectrogram = melSpectrogram(shape.num_mel_bins);
  return async (samples) => {
    const features = new Tensor("float32", spectrogram(samples), [1, shape.num_mel_bins, FRAMES]);
    const { last_hidden_state: heard } = await encoder.run({ input_features: features });
    if (!heard) throw new Error("its encoder gives no last_hidden_state");
    const { tokens, seconds } = await decode(new Decoding(decoder, shape, heard), special);
    const text = tokens.length > 0 ? tokenizer.decode(tokens).trim() : "";
    const isLoop = Buffer.byteLength(text) / deflateSync(text).length > MOST_COMPRESSION;
    return isLoop || !/[\p{L}\p{N}]/u.test(text) ? null : { text, seconds };
  };
}

async function decode(
  decoding: Decoding,
  special: SpecialTokens,
): Promise<{ tokens: number[]; seconds: number }> {
  const opening = await decoding.begin([special.decoder_start_token_id]);
  const noSpeech = special.no_timestamps_token_id - 1;
  if (Math.exp(logChance(opening, noSpeech)) > NO_SPEECH_CHANCE) return { tokens: [], seconds: 0 };
  const prompt = promptFor(opening, special);
  const tokens = await likeliestWords(decoding, [...prompt, special.no_timestamps_token_id], special);
  // Shown the same words after a timestamp of zero, the model says when they ended.
  const timeZero = special.no_timestamps_token_id + 1;
  const times = (await decoding.begin([...prompt, timeZero, ...tokens])).subarray(timeZero);
  return { tokens, seconds: times.indexOf(largest(times)) * TIMESTAMP_SECONDS };
}

/** None, if they are no better than a guess. */
async function likeliestWords(
  decoding: Decoding,
  prompt: number[],
  special: SpecialTokens,
): Promise<number[]> {
  const tokens: number[] = [];
  let sumOfLogChances = 0;
  let logits = await decoding.begin(prompt);
  while (tokens.length < MAX_TOKENS) {
    // Past the end token are only markers, and the suppressed ones write such things as "[music]".
    const allowed = logits.subarray(0, special.eos_token_id + 1);
    for (const token of special.suppress_tokens) allowed.fill(Number.NEGATIVE_INFINITY, token, token + 1);
    const token = allowed.indexOf(largest(allowed));
    sumOfLogChances += logChance(allowed, token);
    if (token === special.eos_token_id) break;
    tokens.push(token);
    logits = await decoding.append(token);
  }
  return sumOfLogChances / (tokens.length + 1) < LEAST_MEAN_LOG_CHANCE ? [] : tokens;
}

/** Asks for a transcript in the language that the model finds most likely. */
function promptFor(opening: Float32Array, special: SpecialTokens): number[] {
  const [language] = Object.values(special.lang_to_id ?? {}).sort(
    (a, b) => (opening[b] ?? 0) - (opening[a] ?? 0),
  );
  const task = language && special.task_to_id ? [language, special.task_to_id.transcribe] : [];
  return [special.decoder_start_token_id, ...task];
}

function logChance(logits: Float32Array, token: number): number {
  const top = largest(logits);
  const total = logits.reduce((sum, logit) => sum + Math.exp(logit - top), 0);
  return (logits[token] ?? Number.NEGATIVE_INFINITY) - top - Math.log(total);
}

function largest(values: Float32Array): number {
  return values.reduce((a, b) => Math.max(a, b));
}

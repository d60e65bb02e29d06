import { dirname } from "node:path";
import { deflateSync } from "node:zlib";
import {
  env,
  softmax,
  Tensor,
  WhisperFeatureExtractor,
  WhisperForConditionalGeneration,
  WhisperTokenizer,
} from "@huggingface/transformers";
import { z } from "zod";
import { FULL_SCALE } from "../../../audio/pcm.js";
import { type Runner, SESSION_OPTIONS, type WhisperPaths } from "../tasks.js";

// The files were found and checked before this process started.
env.allowRemoteModels = false;
env.useFSCache = false;

/** The same for every Whisper model, so a model's folder needs no `preprocessor_config.json`. */
const FEATURES = {
  sampling_rate: 16_000,
  n_fft: 400,
  hop_length: 160,
  n_samples: 480_000,
  nb_max_frames: 3_000,
};
/** The thresholds of Whisper's authors, for sound with no speech and for text that goes round in a loop. */
const NO_SPEECH_CHANCE = 0.6;
const MOST_COMPRESSION = 2.4;

const configSchema = z.object({ num_mel_bins: z.int() });
/** An English-only model has no languages. */
const tokensSchema = z.object({
  decoder_start_token_id: z.int(),
  eos_token_id: z.int(),
  no_timestamps_token_id: z.int(),
  lang_to_id: z.record(z.string(), z.int()).default({}),
});
type SpecialTokens = z.infer<typeof tokensSchema>;

/** Up to 30 seconds of 16 kHz sound in; its words, if it holds any, out. */
export async function loadWhisper(paths: WhisperPaths): Promise<Runner<"transcribe">> {
  const [model, tokenizer] = await Promise.all([
    openModel(paths),
    WhisperTokenizer.from_pretrained(dirname(paths.tokenizer)),
  ]);
  const config = configSchema.safeParse(model.config).data;
  const special = tokensSchema.safeParse(model.generation_config).data;
  if (!config || !special) throw new Error("its configuration is not that of a Whisper model");
  const extract = new WhisperFeatureExtractor({ ...FEATURES, feature_size: config.num_mel_bins });
  return async (samples) => {
    const { input_features } = await extract(Float32Array.from(samples, (sample) => sample / FULL_SCALE));
    const { isSpeech, language } = await listenFirst(model, input_features, special);
    if (!isSpeech) return "";
    // With timestamps, the library goes on from where the model stops at a pause.
    const options = { inputs: input_features, language, return_timestamps: true };
    const output = await model.generate(options as unknown as Parameters<typeof model.generate>[0]);
    const words = Array.from((output as Tensor).data, Number).filter((token) => token < special.eos_token_id);
    const text = words.length > 0 ? tokenizer.decode(words).trim() : "";
    const isLoop = Buffer.byteLength(text) / deflateSync(text).length > MOST_COMPRESSION;
    return isLoop || !/[\p{L}\p{N}]/u.test(text) ? "" : text;
  };
}

async function openModel(paths: WhisperPaths): Promise<WhisperForConditionalGeneration> {
  const folder = dirname(paths.config);
  const model = await WhisperForConditionalGeneration.from_pretrained(folder, {
    subfolder: dirname(paths.encoder) === folder ? "" : "onnx",
    dtype: {
      encoder_model: "fp32",
      decoder_model_merged: paths.decoder.endsWith("_quantized.onnx") ? "q8" : "fp32",
    },
    session_options: SESSION_OPTIONS,
  });
  return model as WhisperForConditionalGeneration;
}

/** The model's first token tells the language, or that nobody speaks. The library asks for neither. */
async function listenFirst(
  model: WhisperForConditionalGeneration,
  input_features: Tensor,
  special: SpecialTokens,
): Promise<{ isSpeech: boolean; language: string | undefined }> {
  const decoder_input_ids = new Tensor("int64", [BigInt(special.decoder_start_token_id)], [1, 1]);
  const { logits } = await model({ input_features, decoder_input_ids });
  const chances = softmax<Float32Array>(logits.data);
  const chanceOf = (token: number): number => chances[token] ?? 0;
  const [likeliest] = Object.entries(special.lang_to_id).sort(([, a], [, b]) => chanceOf(b) - chanceOf(a));
  const noSpeechToken = special.no_timestamps_token_id - 1;
  return {
    isSpeech: chanceOf(noSpeechToken) <= NO_SPEECH_CHANCE,
    language: likeliest?.[0].replace(/[<|>]/g, ""),
  };
}

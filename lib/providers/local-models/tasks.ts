import type { Pcm } from "../../audio/pcm.js";
import type { Entailment } from "../cross-encoders/cross-encoders.js";
import type { Layout } from "./files/shelf.js";

export const TEXT_MODEL_LAYOUT = {
  config: ["config.json"],
  weights: ["onnx/model_quantized.onnx", "onnx/model.onnx", "model.safetensors"],
  tokenizer: ["tokenizer.json"],
  tokenizerConfig: ["tokenizer_config.json"],
} satisfies Layout<string>;

export const WHISPER_LAYOUT = {
  config: ["config.json"],
  generationConfig: ["generation_config.json"],
  encoder: ["onnx/encoder_model.onnx"],
  decoder: ["onnx/decoder_model_merged_quantized.onnx", "onnx/decoder_model_merged.onnx"],
  tokenizer: ["tokenizer.json"],
  tokenizerConfig: ["tokenizer_config.json"],
} satisfies Layout<string>;

export type TextModelPaths = Record<keyof typeof TEXT_MODEL_LAYOUT, string>;
export type WhisperPaths = Record<keyof typeof WHISPER_LAYOUT, string>;
export type VoicePaths = Record<"config" | "weights", string>;

export interface Heard {
  text: string;
  /** How far into the sound the text reaches. */
  seconds: number;
}

/** What a model's process can be started to do. One input is one short step: a text, a sentence, a window. */
export interface Tasks {
  embed: { paths: TextModelPaths; input: string; output: Float32Array };
  rank: { paths: TextModelPaths; input: { question: string; text: string }; output: number };
  entail: { paths: TextModelPaths; input: { premise: string; claim: string }; output: Entailment };
  speak: { paths: VoicePaths; input: { sentence: string; espeakProgram: string }; output: Pcm };
  transcribe: { paths: WhisperPaths; input: Int16Array; output: Heard | null };
}

export type Task = keyof Tasks;
export type Runner<T extends Task> = (input: Tasks[T]["input"]) => Promise<Tasks[T]["output"]>;

/** What a model's process is sent. With no input, it only loads the model. */
export interface Step<T extends Task> {
  task: T;
  paths: Tasks[T]["paths"];
  input: Tasks[T]["input"] | undefined;
}

export type StepResult<T extends Task> = { output: Tasks[T]["output"] | undefined } | { cannotLoad: string };

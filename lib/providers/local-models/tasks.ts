import { availableParallelism } from "node:os";
import type { Pcm } from "../../audio/pcm.js";
import type { Entailment } from "../cross-encoders/cross-encoders.js";
import type { Layout } from "./files/finder.js";

/** Models this small gain little from more. */
const MAX_THREADS = 4;
const FATAL_ONLY = 4;

export const SESSION_OPTIONS = {
  intraOpNumThreads: Math.min(MAX_THREADS, availableParallelism()),
  logSeverityLevel: FATAL_ONLY,
  // Idle threads would otherwise spin, on cores that the worker and the other models need.
  extra: { session: { intra_op: { allow_spinning: "0" } } },
} as const;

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

/** What a model's process can be started to do. One input is one short step: a text, a sentence, a window. */
export interface Tasks {
  embed: { paths: TextModelPaths; input: string; output: Float32Array };
  rank: { paths: TextModelPaths; input: { question: string; text: string }; output: number };
  entail: { paths: TextModelPaths; input: { premise: string; claim: string }; output: Entailment };
  speak: { paths: VoicePaths; input: { sentence: string; espeakProgram: string }; output: Pcm };
  transcribe: { paths: WhisperPaths; input: Int16Array; output: string };
}

export type Task = keyof Tasks;
export type Runner<T extends Task> = (input: Tasks[T]["input"]) => Promise<Tasks[T]["output"]>;

/** What a model's process is sent. With no input, it only loads the model. */
export interface Step<T extends Task> {
  task: T;
  paths: Tasks[T]["paths"];
  input: Tasks[T]["input"] | undefined;
  /** Whether it yields the processor to the models that a listener is waiting for. */
  givesWay: boolean;
}

export type StepResult<T extends Task> = { output: Tasks[T]["output"] | undefined } | { cannotLoad: string };

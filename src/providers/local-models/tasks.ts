import type { AnswerSpan, Entailment } from "../judging/judges.js";
import type { Layout } from "./files/shelf.js";

export const TEXT_MODEL_LAYOUT = {
  config: ["config.json"],
  weights: ["onnx/model_quantized.onnx", "onnx/model.onnx", "model.safetensors"],
  tokenizer: ["tokenizer.json"],
  tokenizerConfig: ["tokenizer_config.json"],
} satisfies Layout<string>;

export type TextModelPart = keyof typeof TEXT_MODEL_LAYOUT;
export type TextModelPaths = Record<TextModelPart, string>;

/** What a model's process can be started to do. One input is one short step: a text, a sentence, a window. */
export interface Tasks {
  embed: { paths: TextModelPaths; input: string; output: Float32Array };
  rank: { paths: TextModelPaths; input: { question: string; text: string }; output: number };
  entail: { paths: TextModelPaths; input: { premise: string; claim: string }; output: Entailment };
  findAnswer: { paths: TextModelPaths; input: { question: string; passage: string }; output: AnswerSpan };
}

export type Task = keyof Tasks;
export type Runner<T extends Task> = (input: Tasks[T]["input"]) => Promise<Tasks[T]["output"]>;

/** A process sends one once its model has loaded, and then one for each input. */
export type Reply<Output> = { output: Output } | { error: string };

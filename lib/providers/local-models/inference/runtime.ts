import { readFile } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { Tokenizer as HuggingFaceTokenizer } from "@huggingface/tokenizers";
import { InferenceSession, Tensor } from "onnxruntime-node";

/** Models this small gain little from more. */
const MAX_THREADS = 4;
const FATAL_ONLY = 4;

/** What we use of the tokenizer. Its own declarations do not resolve under Node's rules. */
export interface Tokenizer {
  model: { unk_token_id: number };
  post_processor: {
    post_process(
      first: string[],
      second: string[] | null,
      addMarks: true,
    ): { tokens: string[]; token_type_ids?: number[] };
  };
  tokenize(text: string): string[];
  token_to_id(token: string): number | undefined;
  decode(ids: number[]): string;
}

/** `weightsFolder` holds the weights of a model that is given as bytes. */
export function openSession(model: string | Uint8Array, weightsFolder?: string): Promise<InferenceSession> {
  const options: InferenceSession.SessionOptions = {
    intraOpNumThreads: Math.min(MAX_THREADS, availableParallelism()),
    logSeverityLevel: FATAL_ONLY,
    extra: {
      session: {
        // Idle threads would otherwise spin, on cores that the worker and the other models need.
        intra_op: { allow_spinning: "0" },
        ...(weightsFolder && { model_external_initializers_file_folder_path: weightsFolder }),
      },
    },
  };
  // The branches differ in which overload they call.
  return typeof model === "string"
    ? InferenceSession.create(model, options)
    : InferenceSession.create(model, options);
}

export async function readJson(path: string): Promise<object> {
  return JSON.parse(await readFile(path, "utf8"));
}

export async function openTokenizer(paths: {
  tokenizer: string;
  tokenizerConfig: string;
}): Promise<Tokenizer> {
  return new HuggingFaceTokenizer(await readJson(paths.tokenizer), await readJson(paths.tokenizerConfig));
}

/** A batch of one sequence. */
export function sequence(ids: readonly number[]): Tensor {
  return new Tensor("int64", BigInt64Array.from(ids, BigInt), [1, ids.length]);
}

export function floats(outputs: InferenceSession.ReturnType, name: string): Float32Array {
  const data = outputs[name]?.data;
  if (!(data instanceof Float32Array)) throw new Error(`it is made for another task: it gives no ${name}`);
  return data;
}

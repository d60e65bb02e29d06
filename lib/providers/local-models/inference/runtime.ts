import { readFile } from "node:fs/promises";
import { Tokenizer as HuggingFaceTokenizer } from "@huggingface/tokenizers";
import { InferenceSession, Tensor } from "onnxruntime-node";
import { SESSION_OPTIONS } from "../tasks.js";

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
}

/** `weightsFolder` holds the weights of a model that is given as bytes. */
export function openSession(model: string | Uint8Array, weightsFolder?: string): Promise<InferenceSession> {
  if (typeof model === "string") return InferenceSession.create(model, SESSION_OPTIONS);
  const session = {
    ...SESSION_OPTIONS.extra.session,
    model_external_initializers_file_folder_path: weightsFolder,
  };
  return InferenceSession.create(model, { ...SESSION_OPTIONS, extra: { session } });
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

import { realpath } from "node:fs/promises";
import { dirname } from "node:path";
import type { InferenceSession } from "onnxruntime-node";
import { architectureOf } from "../graph/architecture.js";
import { encoderGraph } from "../graph/encoder.js";
import { locateWeights } from "../graph/safetensors.js";
import type { TextModelPaths } from "../tasks.js";
import { openSession, openTokenizer, readJson, sequence, type Tokenizer } from "./runtime.js";

/** Of the 512 tokens that these models read, up to four mark where texts start and end. */
export const MAX_TOKENS = 508;
const MAX_SHORT_TOKENS = 128;
/** No more than this can fit, so no more is tokenized. */
const MAX_CHARACTERS = MAX_TOKENS * 16;
/** In a text these are words, and must not be read as the marks between texts. */
const MARK = /\[(CLS|SEP|PAD|MASK)\]/g;

export interface Reading {
  outputs: InferenceSession.ReturnType;
  /** With the marks around the texts. */
  tokenCount: number;
}

/** A BERT-like model with its tokenizer. */
export class TextModel {
  private constructor(
    readonly config: object,
    private readonly tokenizer: Tokenizer,
    private readonly session: InferenceSession,
  ) {}

  static async open(paths: TextModelPaths): Promise<TextModel> {
    const config = await readJson(paths.config);
    return new TextModel(config, await openTokenizer(paths), await openWeights(paths.weights, config));
  }

  tokenize(text: string, limit = MAX_TOKENS): string[] {
    return this.tokenizer.tokenize(text.slice(0, MAX_CHARACTERS).replace(MARK, "$1")).slice(0, limit);
  }

  /** For a question or a claim, which must leave room for the text that it is read with. */
  tokenizeShort(text: string): string[] {
    return this.tokenize(text, MAX_SHORT_TOKENS);
  }

  async read(first: string[], second: string[] | null = null): Promise<Reading> {
    const { tokenizer, session } = this;
    const { tokens, token_type_ids } = tokenizer.post_processor.post_process(first, second, true);
    const inputs = {
      input_ids: tokens.map((token) => tokenizer.token_to_id(token) ?? tokenizer.model.unk_token_id),
      token_type_ids: token_type_ids ?? tokens.map(() => 0),
      attention_mask: tokens.map(() => 1),
    };
    const wanted = Object.entries(inputs).filter(([name]) => session.inputNames.includes(name));
    const outputs = await session.run(Object.fromEntries(wanted.map(([name, ids]) => [name, sequence(ids)])));
    return { outputs, tokenCount: tokens.length };
  }
}

async function openWeights(path: string, config: object): Promise<InferenceSession> {
  if (path.endsWith(".onnx")) return openSession(path);
  // The runtime refuses weights behind a link, and Hugging Face's own cache is made of links.
  const file = await realpath(path);
  return openSession(encoderGraph(architectureOf(config), await locateWeights(file)), dirname(file));
}

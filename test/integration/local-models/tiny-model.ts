import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";

const WIDTH = 4;
const WORDS = ["[UNK]", "[CLS]", "[SEP]", "bridge", "river"];

/** The files of a real BERT, with no layers and five words: enough to run everything around a model. */
export function tinyModel(): Record<string, Buffer> {
  const config = {
    model_type: "bert",
    hidden_act: "gelu",
    hidden_size: WIDTH,
    num_attention_heads: 1,
    num_hidden_layers: 0,
    layer_norm_eps: 1e-12,
  };
  const tokenizer = {
    added_tokens: [],
    normalizer: null,
    decoder: null,
    pre_tokenizer: { type: "BertPreTokenizer" },
    post_processor: { type: "BertProcessing", cls: ["[CLS]", 1], sep: ["[SEP]", 2] },
    model: {
      type: "WordPiece",
      unk_token: "[UNK]",
      vocab: Object.fromEntries(WORDS.map((word, id) => [word, id])),
    },
  };
  return {
    "config.json": Buffer.from(JSON.stringify(config)),
    "tokenizer.json": Buffer.from(JSON.stringify(tokenizer)),
    "tokenizer_config.json": Buffer.from("{}"),
    "model.safetensors": safetensors({
      "embeddings.word_embeddings.weight": [WORDS.length, WIDTH],
      "embeddings.position_embeddings.weight": [512, WIDTH],
      "embeddings.LayerNorm.weight": [WIDTH],
      "embeddings.LayerNorm.bias": [WIDTH],
    }),
  };
}

export async function writeModel(folder: string, files: Record<string, Buffer>) {
  await mkdir(folder, { recursive: true });
  for (const [name, bytes] of Object.entries(files)) await writeFile(join(folder, name), bytes);
  return folder;
}

function safetensors(shapes: Record<string, number[]>) {
  let end = 0;
  const entries = Object.entries(shapes).map(([name, shape]) => {
    const start = end;
    end += shape.reduce((bytes, size) => bytes * size, 4);
    return [name, { dtype: "F32", shape, data_offsets: [start, end] }];
  });
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const length = Buffer.alloc(8);
  length.writeUInt32LE(header.length);
  const weights = Float32Array.from({ length: end / 4 }, (_, index) => Math.sin(index ** 2));
  return Buffer.concat([length, header, Buffer.from(weights.buffer)]);
}

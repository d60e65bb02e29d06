import { z } from "zod";

/** What a family of models calls the parts of a layer. */
export interface LayerNames {
  query: string;
  key: string;
  value: string;
  attended: string;
  attendedNorm: string;
  widen: string;
  narrow: string;
  outputNorm: string;
}

export interface Architecture {
  layers: LayerNames[];
  heads: number;
  width: number;
  epsilon: number;
  /** Set where attention is told how far apart two tokens are, instead of where each one is. */
  relative?: { buckets: number; maxDistance: number };
}

const bertShape = {
  hidden_act: z.literal("gelu"),
  hidden_size: z.int(),
  num_attention_heads: z.int(),
  num_hidden_layers: z.int(),
  layer_norm_eps: z.number(),
};

/** Only the variants that the graph computes: any other would run, and give wrong numbers. */
const configSchema = z.discriminatedUnion("model_type", [
  z.object({
    model_type: z.literal("bert"),
    ...bertShape,
    position_embedding_type: z.literal("absolute").optional(),
  }),
  z.object({
    model_type: z.literal("deberta-v2"),
    ...bertShape,
    position_buckets: z.int().positive(),
    max_position_embeddings: z.int(),
    max_relative_positions: z.literal(-1),
    pos_att_type: z.array(z.enum(["p2c", "c2p"])).length(2),
    position_biased_input: z.literal(false),
    share_att_key: z.literal(true),
    conv_kernel_size: z.literal(0).optional(),
  }),
]);

/** Reads a model's `config.json`. */
export function architectureOf(json: unknown): Architecture {
  const config = configSchema.safeParse(json).data;
  if (!config) throw new Error("only BERT and DeBERTa-v3 run from safetensors; others need ONNX");
  const isBert = config.model_type === "bert";
  return {
    layers: Array.from({ length: config.num_hidden_layers }, (_, n) => bertLayer(n, isBert ? "" : "_proj")),
    heads: config.num_attention_heads,
    width: config.hidden_size,
    epsilon: config.layer_norm_eps,
    relative: isBert
      ? undefined
      : { buckets: config.position_buckets, maxDistance: config.max_position_embeddings },
  };
}

function bertLayer(n: number, suffix: string): LayerNames {
  const layer = `encoder.layer.${n}`;
  return {
    query: `${layer}.attention.self.query${suffix}`,
    key: `${layer}.attention.self.key${suffix}`,
    value: `${layer}.attention.self.value${suffix}`,
    attended: `${layer}.attention.output.dense`,
    attendedNorm: `${layer}.attention.output.LayerNorm`,
    widen: `${layer}.intermediate.dense`,
    narrow: `${layer}.output.dense`,
    outputNorm: `${layer}.output.LayerNorm`,
  };
}

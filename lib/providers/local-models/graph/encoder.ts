import type { Architecture, LayerNames } from "./architecture.js";
import { Graph, type StoredTensor, type Value } from "./onnx.js";

const POSITIONS = "embeddings.position_embeddings.weight";
const TOKEN_TYPES = "embeddings.token_type_embeddings.weight";
const BY_HEAD = [1, 0, 2];
const BY_HEAD_TRANSPOSED = [1, 2, 0];

interface Distances {
  /** One row for each bucket of distances. */
  embeddings: Value;
  /** The row for each head, attending token and attended token. */
  rows: Value;
}

/**
 * The ONNX graph of a BERT-like model that is published as weights alone.
 * It has the inputs and outputs of an exported one, for one text at a time, and so needs no mask.
 */
export function encoderGraph(model: Architecture, weights: ReadonlyMap<string, StoredTensor>): Uint8Array {
  const graph = new Graph(weights);
  new EncoderBuilder(graph, model).build();
  return graph.encode();
}

class EncoderBuilder {
  constructor(
    private readonly graph: Graph,
    private readonly model: Architecture,
  ) {}

  build(): void {
    const { graph, model } = this;
    const tokens = this.#sequence("input_ids");
    const positions = graph.op("Range", [graph.integer(0), graph.op("Size", [tokens]), graph.integer(1)]);
    const distances = model.relative && this.#distances(positions, model.relative);
    let hidden = this.#embed(tokens, positions);
    for (const layer of model.layers) {
      const attended = this.#linear(layer.attended, this.#attend(hidden, layer, distances));
      hidden = this.#norm(layer.attendedNorm, graph.op("Add", [hidden, attended]));
      const fed = this.#linear(layer.narrow, graph.op("Gelu", [this.#linear(layer.widen, hidden)]));
      hidden = this.#norm(layer.outputNorm, graph.op("Add", [hidden, fed]));
    }
    this.#addHead(hidden);
  }

  #embed(tokens: Value, positions: Value): Value {
    const { graph } = this;
    const lookUp = (table: string, rows: Value): Value => graph.op("Gather", [graph.weight(table), rows]);
    const parts = [lookUp("embeddings.word_embeddings.weight", tokens)];
    if (!this.model.relative) parts.push(lookUp(POSITIONS, positions));
    if (graph.has(TOKEN_TYPES)) parts.push(lookUp(TOKEN_TYPES, this.#sequence("token_type_ids")));
    return this.#norm("embeddings.LayerNorm", graph.op("Sum", parts));
  }

  #attend(hidden: Value, layer: LayerNames, distances: Distances | undefined): Value {
    const { graph, model } = this;
    const queries = this.#project(layer.query, hidden, BY_HEAD);
    const keys = this.#project(layer.key, hidden, BY_HEAD_TRANSPOSED);
    const terms = [graph.op("MatMul", [queries, keys])];
    if (distances) {
      const { embeddings, rows } = distances;
      const toDistance = graph.op("MatMul", [
        queries,
        this.#project(layer.key, embeddings, BY_HEAD_TRANSPOSED),
      ]);
      const fromDistance = graph.op("MatMul", [this.#project(layer.query, embeddings, BY_HEAD), keys]);
      terms.push(graph.op("GatherElements", [toDistance, rows], { axis: 2 }));
      terms.push(graph.op("GatherElements", [fromDistance, rows], { axis: 1 }));
    }
    const scale = graph.real(1 / Math.sqrt((terms.length * model.width) / model.heads));
    const scores = terms.reduce((sum, term) => graph.op("Add", [sum, term]));
    const attention = graph.op("Softmax", [graph.op("Mul", [scores, scale])]);
    const mixed = graph.op("MatMul", [attention, this.#project(layer.value, hidden, BY_HEAD)]);
    const byToken = graph.op("Transpose", [mixed], { perm: BY_HEAD });
    return graph.op("Reshape", [byToken, graph.integers([-1, model.width])]);
  }

  #distances(positions: Value, { buckets, maxDistance }: NonNullable<Architecture["relative"]>): Distances {
    const { graph, model } = this;
    const rowByDistance = Array.from({ length: 2 * maxDistance }, (_, index) => {
      const row = buckets + bucketOf(index - maxDistance, buckets, maxDistance);
      return Math.min(Math.max(row, 0), 2 * buckets - 1);
    });
    const apart = graph.op("Sub", [graph.op("Unsqueeze", [positions, graph.integers([1])]), positions]);
    const indexes = graph.op("Add", [apart, graph.integer(maxDistance)]);
    const rows = graph.op("Gather", [graph.integers(rowByDistance), indexes]);
    return {
      embeddings: this.#norm("encoder.LayerNorm", graph.weight("encoder.rel_embeddings.weight")),
      rows: graph.op("Expand", [rows, graph.integers([model.heads, 1, 1])]),
    };
  }

  #addHead(hidden: Value): void {
    const { graph } = this;
    if (graph.has("classifier.weight")) {
      const first = this.#linear("pooler.dense", graph.op("Gather", [hidden, graph.integers([0])]));
      const pooled = graph.op(this.model.relative ? "Gelu" : "Tanh", [first]);
      graph.output("logits", this.#linear("classifier", pooled));
    } else {
      graph.output("last_hidden_state", hidden);
    }
  }

  #sequence(input: string): Value {
    return this.graph.op("Reshape", [this.graph.input(input), this.graph.integers([-1])]);
  }

  #project(name: string, input: Value, perm: number[]): Value {
    const { graph, model } = this;
    const shape = graph.integers([-1, model.heads, model.width / model.heads]);
    return graph.op("Transpose", [graph.op("Reshape", [this.#linear(name, input), shape])], { perm });
  }

  #linear(name: string, input: Value): Value {
    return this.graph.op("Gemm", [input, ...this.#parameters(name)], { transB: 1 });
  }

  #norm(name: string, input: Value): Value {
    const epsilon = { real: this.model.epsilon };
    return this.graph.op("LayerNormalization", [input, ...this.#parameters(name)], { epsilon });
  }

  #parameters(name: string): Value[] {
    return [this.graph.weight(`${name}.weight`), this.graph.weight(`${name}.bias`)];
  }
}

/** Near distances have a bucket each; far ones share them, on a logarithmic scale. */
function bucketOf(distance: number, buckets: number, maxDistance: number): number {
  const near = buckets / 2;
  if (Math.abs(distance) <= near) return distance;
  const share = Math.log(Math.abs(distance) / near) / Math.log((maxDistance - 1) / near);
  return Math.sign(distance) * (near + Math.ceil(share * (near - 1)));
}

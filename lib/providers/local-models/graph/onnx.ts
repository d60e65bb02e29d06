import protobuf from "protobufjs";

/** The fields of ONNX's file format that our graphs use, under the numbers that the standard gives them. */
const FORMAT = `
  syntax = "proto2";
  message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated OperatorSet operators = 8; }
  message OperatorSet { optional int64 version = 2; }
  message Graph {
    repeated Node nodes = 1; optional string name = 2; repeated Tensor constants = 5;
    repeated Port inputs = 11; repeated Port outputs = 12;
  }
  message Node {
    repeated string inputs = 1; repeated string outputs = 2; optional string operator = 4;
    repeated Attribute attributes = 5;
  }
  message Attribute {
    optional string name = 1; optional float real = 2; optional int64 integer = 3; repeated int64 integers = 8;
    optional int32 type = 20;
  }
  message Tensor {
    repeated int64 shape = 1; optional int32 type = 2; repeated float reals = 4; repeated int64 integers = 7;
    optional string name = 8; repeated Entry external = 13; optional int32 location = 14;
  }
  message Entry { optional string key = 1; optional string value = 2; }
  message Port { optional string name = 1; optional PortType type = 2; }
  message PortType { optional TensorType tensor = 1; }
  message TensorType { optional int32 element = 1; }
`;
const IR_VERSION = 9;
const OPERATOR_SET = 20;
const ELEMENT = { float32: 1, int64: 7 };
const ATTRIBUTE = { real: 1, integer: 2, integers: 7 };
const EXTERNAL = 1;

/** The name of a tensor in a graph. */
export type Value = string;

type Attribute = number | number[] | { real: number };

/** Where a tensor of 32-bit floats lies in a file. */
export interface StoredTensor {
  file: string;
  shape: number[];
  offset: number;
  length: number;
}

/** Builds an ONNX model whose weights stay in the file that they came in. */
export class Graph {
  readonly #nodes: object[] = [];
  readonly #constants = new Map<Value, object>();
  readonly #inputs: object[] = [];
  readonly #outputs: object[] = [];

  constructor(private readonly weights: ReadonlyMap<string, StoredTensor>) {}

  has(weight: string): boolean {
    return this.weights.has(weight);
  }

  weight(name: string): Value {
    const stored = this.weights.get(name);
    if (!stored) throw new Error(`its weights have no 32-bit tensor named ${name}`);
    const place = { location: stored.file, offset: stored.offset, length: stored.length };
    const external = Object.entries(place).map(([key, value]) => ({ key, value: String(value) }));
    return this.#constant({ shape: stored.shape, type: ELEMENT.float32, external, location: EXTERNAL }, name);
  }

  real(value: number): Value {
    return this.#constant({ type: ELEMENT.float32, reals: [value] });
  }

  integer(value: number): Value {
    return this.#constant({ type: ELEMENT.int64, integers: [value] });
  }

  integers(values: number[]): Value {
    return this.#constant({ shape: [values.length], type: ELEMENT.int64, integers: values });
  }

  op(operator: string, inputs: Value[], attributes: Record<string, Attribute> = {}): Value {
    const output = `${operator}_${this.#nodes.length}`;
    const encoded = Object.entries(attributes).map(([name, value]) => ({ name, ...encodeAttribute(value) }));
    this.#nodes.push({ operator, inputs, outputs: [output], attributes: encoded });
    return output;
  }

  input(name: string): Value {
    this.#inputs.push({ name, type: { tensor: { element: ELEMENT.int64 } } });
    return name;
  }

  output(name: string, value: Value): void {
    this.#nodes.push({ operator: "Identity", inputs: [value], outputs: [name] });
    this.#outputs.push({ name, type: { tensor: { element: ELEMENT.float32 } } });
  }

  encode(): Uint8Array {
    const constants = [...this.#constants.values()];
    const graph = {
      name: "main",
      nodes: this.#nodes,
      constants,
      inputs: this.#inputs,
      outputs: this.#outputs,
    };
    const model = { irVersion: IR_VERSION, operators: [{ version: OPERATOR_SET }], graph };
    return protobuf.parse(FORMAT).root.lookupType("Model").encode(model).finish();
  }

  #constant(tensor: object, name = `constant_${this.#constants.size}`): Value {
    this.#constants.set(name, { name, ...tensor });
    return name;
  }
}

function encodeAttribute(value: Attribute): object {
  if (typeof value === "number") return { type: ATTRIBUTE.integer, integer: value };
  if (Array.isArray(value)) return { type: ATTRIBUTE.integers, integers: value };
  return { type: ATTRIBUTE.real, real: value.real };
}

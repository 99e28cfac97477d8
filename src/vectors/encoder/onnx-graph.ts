import protobuf from "protobufjs";

/** The few fields of the ONNX format that a graph of ours uses, under the standard's field numbers. */
const SCHEMA = `
  syntax = "proto2";
  message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated OperatorSet imports = 8; }
  message OperatorSet { optional string domain = 1; optional int64 version = 2; }
  message Graph {
    repeated Node nodes = 1; optional string name = 2; repeated Tensor constants = 5;
    repeated Port inputs = 11; repeated Port outputs = 12;
  }
  message Node {
    repeated string inputs = 1; repeated string outputs = 2; optional string operator = 4;
    repeated Attribute attributes = 5; optional string domain = 7;
  }
  message Attribute { optional string name = 1; optional float real = 2; optional int64 whole = 3; optional int32 kind = 20; }
  message Tensor { repeated int64 shape = 1; optional int32 element = 2; optional string name = 8; optional bytes data = 9; }
  message Port { optional string name = 1; optional PortType type = 2; }
  message PortType { optional TensorType tensor = 1; }
  message TensorType { optional int32 element = 1; }
`;

const ELEMENT = { Float32Array: 1, Uint8Array: 2, Int8Array: 3, BigInt64Array: 7 } as const;
const ATTRIBUTE_KIND = { real: 1, whole: 2 } as const;
const FUSED_DOMAIN = "com.microsoft";

/** A `bigint` is written as an integer attribute and a `number` as a float. */
type Attributes = Record<string, number | bigint>;

/** Builds an ONNX model. Each method returns the name of the value that it adds. */
export class OnnxGraph {
  readonly #nodes: object[] = [];
  readonly #constants: object[] = [];
  readonly #inputs: object[] = [];

  wholeNumberInput(name: string): string {
    this.#inputs.push({ name, type: { tensor: { element: ELEMENT.BigInt64Array } } });
    return name;
  }

  /** Bytes that each run is given. */
  byteInput(name: string, values: Uint8Array | Int8Array): string {
    this.#inputs.push({ name, type: { tensor: { element: ELEMENT[values[Symbol.toStringTag]] } } });
    return name;
  }

  constant(
    values: Float32Array | Uint8Array | Int8Array | BigInt64Array,
    shape: number[] = [values.length],
  ): string {
    const name = `constant${this.#constants.length}`;
    const data = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    this.#constants.push({ name, shape, data, element: ELEMENT[values[Symbol.toStringTag]] });
    return name;
  }

  /** Applies an operator of the ONNX standard. */
  apply(operator: string, inputs: string[], attributes: Attributes = {}, domain: string = ""): string {
    const name = `value${this.#nodes.length}`;
    this.#nodes.push({
      operator,
      domain,
      inputs,
      outputs: [name],
      attributes: Object.entries(attributes).map(([key, value]) => {
        const kind = typeof value === "bigint" ? "whole" : "real";
        return { name: key, kind: ATTRIBUTE_KIND[kind], [kind]: Number(value) };
      }),
    });
    return name;
  }

  /** Applies one of ONNX Runtime's own operators, each of which does the work of several. */
  fused(operator: string, inputs: string[], attributes: Attributes = {}): string {
    return this.apply(operator, inputs, attributes, FUSED_DOMAIN);
  }

  /** The model's file, with the float tensors `outputs` as its results. */
  serialise(outputs: string[]): Uint8Array {
    const graph = {
      name: "encoder",
      nodes: this.#nodes,
      constants: this.#constants,
      inputs: this.#inputs,
      outputs: outputs.map((name) => ({ name, type: { tensor: { element: ELEMENT.Float32Array } } })),
    };
    const imports = [
      { domain: "", version: 18 },
      { domain: FUSED_DOMAIN, version: 1 },
    ];
    return protobuf.parse(SCHEMA).root.lookupType("Model").encode({ irVersion: 8, imports, graph }).finish();
  }
}

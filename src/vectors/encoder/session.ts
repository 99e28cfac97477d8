import { readFileSync } from "node:fs";
import type { InferenceSession, Tensor } from "onnxruntime-web";
import { InputError, messageOf } from "../../base/errors.js";
import { packagePath, requireDependency } from "../../base/package.js";
import { disableTelemetry } from "../../base/telemetry.js";
import type { Graph } from "./folder.js";

type Runtime = typeof import("onnxruntime-web");

/** A layer's output: for each window in turn, one row of `width` for each token, or their sum. */
export interface Layer {
  width: number;
  values: Float32Array;
}

/** Runs windows of token ids, all of one length, through an encoder. */
export type Session = (windows: number[][]) => Promise<Layer[]>;

/** What a graph may ask to be told about each token. */
const INPUTS: Record<string, (id: number, position: number) => number> = {
  input_ids: (id: number): number => id,
  position_ids: (_: number, position: number): number => position,
  attention_mask: (): number => 1,
  token_type_ids: (): number => 0,
};

function nativeRuntime(): Runtime | undefined {
  try {
    return disableTelemetry() ? requireDependency("onnxruntime-node") : undefined;
  } catch {
    // The package is optional, and has no binary for some systems.
    return undefined;
  }
}

/** The build copies the few files of `onnxruntime-web` that Node needs, a tenth of that package. */
function portableRuntime(): Runtime {
  const runtime: Runtime = requireDependency(packagePath("dist", "onnxruntime-web", "ort.node.min.cjs"));
  runtime.env.wasm.numThreads = 1;
  return runtime;
}

export async function openSession({ source, converted, lent = {} }: Graph): Promise<Session> {
  const native = nativeRuntime();
  const runtime = native ?? portableRuntime();
  const options: InferenceSession.SessionOptions = {
    intraOpNumThreads: 1,
    // Our graphs are already fused. The runtime would add SkipLayerNormalization, which is slower than its parts.
    graphOptimizationLevel: converted ? "basic" : "all",
    logSeverityLevel: 4,
  };
  const remedy = converted
    ? "Delete it, and it will be built again."
    : "Copy it again, or choose another encoder.";
  // Not `source` itself, whose bytes the session's closures would then keep alive.
  const path = typeof source === "string" ? source : undefined;
  const unusable = (cause: string): InputError =>
    new InputError(
      path
        ? `${path}: this cannot be run as an encoder (${cause}).\n${remedy}`
        : `The model's encoder cannot be run (${cause}). Copy or train the model again.`,
    );
  const creating =
    native && path
      ? runtime.InferenceSession.create(path, options)
      : runtime.InferenceSession.create(typeof source === "string" ? readFileSync(source) : source, options);
  const session = await creating.catch((error: unknown) => {
    throw unusable(messageOf(error).split("\n")[0]);
  });
  const fixed: Record<string, Tensor> = {};
  for (const [name, { values, shape }] of Object.entries(lent)) {
    // The native runtime refuses shared memory, which is where a model file's arrays are.
    const own = values.buffer instanceof ArrayBuffer ? values : Uint8Array.prototype.slice.call(values);
    fixed[name] = new runtime.Tensor(values instanceof Int8Array ? "int8" : "uint8", own, shape);
  }
  const asked = session.inputNames.filter((name) => !Object.hasOwn(fixed, name));
  const unknown = asked.find((name) => !Object.hasOwn(INPUTS, name));
  if (unknown) throw unusable(`it asks for ${unknown}`);
  const outputs = converted ? session.outputNames : session.outputNames.slice(0, 1);

  return async (windows: number[][]): Promise<Layer[]> => {
    const feeds: Record<string, Tensor> = { ...fixed };
    for (const name of asked) {
      const values = new BigInt64Array(windows.length * windows[0].length);
      let at = 0;
      for (const ids of windows)
        for (const [position, id] of ids.entries()) values[at++] = BigInt(INPUTS[name](id, position));
      feeds[name] = new runtime.Tensor(values, [windows.length, windows[0].length]);
    }
    const results = await session.run(feeds, outputs);
    return outputs.map((name) => {
      const { dims, data } = results[name];
      if (!(data instanceof Float32Array)) throw unusable("its output is not 32-bit floats");
      return { width: dims[dims.length - 1], values: data };
    });
  };
}

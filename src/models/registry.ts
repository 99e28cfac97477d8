import { InputError } from "../base/errors.js";
import type { Method } from "./contract.js";

/** Each method is loaded on first use, so a command pays only for the one it runs. */
const METHODS: Record<string, () => Promise<object>> = {
  auto: async () => (await import("./auto/index.js")).auto,
  linear: async () => (await import("./auto/index.js")).linear,
  network: async () => (await import("./network.js")).network,
  prior: async () => (await import("./prior.js")).prior,
  svm: async () => (await import("./svm/index.js")).svm,
  centroid: async () => (await import("./centroid.js")).centroid,
  swat: async () => (await import("./swat.js")).swat,
  et: async () => (await import("./et.js")).et,
  etm: async () => (await import("./topics/etm.js")).etm,
  atm: async () => (await import("./topics/atm.js")).atm,
  mstm: async () => (await import("./topics/mstm.js")).mstm,
  sltm: async () => (await import("./topics/sltm.js")).sltm,
  cstm: async () => (await import("./topics/cstm.js")).cstm,
  plda: async () => (await import("./topics/plda.js")).plda,
  "bow-mlknn": async () => (await import("./bow/mlknn.js")).bowMlknn,
  "bow-br": async () => (await import("./bow/binary-relevance.js")).bowBinaryRelevance,
  "bow-rakel": async () => (await import("./bow/rakel.js")).bowRakel,
  "lda-mlknn": async () => (await import("./topics/lda-mlknn.js")).ldaMlknn,
  "wlda-mlknn": async () => (await import("./topics/lda-mlknn.js")).wldaMlknn,
  cnn: async () => (await import("./cnn/index.js")).cnn,
  "cnn-svm": async () => (await import("./cnn/index.js")).cnnSvm,
};

export const DEFAULT_METHOD = "auto";
export const METHOD_NAMES: readonly string[] = Object.keys(METHODS);

export async function methodNamed(name: string): Promise<Method> {
  if (!Object.hasOwn(METHODS, name)) {
    throw new InputError(`There is no method "${name}". The methods are ${METHOD_NAMES.join(", ")}.`);
  }
  const method = (await METHODS[name]()) as Method;
  if (!method.maskWords) return method;
  const open: Method["open"] = async (model, context) => {
    const predictor = await method.open(model, context);
    return model.info.masked ? (await import("./masking.js")).readingPlainWords(predictor) : predictor;
  };
  return { ...method, open };
}

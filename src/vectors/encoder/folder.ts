/** An encoder's files, laid out as in its repository on the Hugging Face hub. */

import { createHash } from "node:crypto";
import { createReadStream, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { InputError } from "../../base/errors.js";
import type { BertConfig } from "./bert.js";
import { publishedWeights } from "./bert-weights.js";
import { cachePath, makeOnce, writeCached } from "./cache-folder.js";
import { Safetensors, type Tensor } from "./safetensors.js";
import { openSubwords } from "./subwords.js";
import type { WindowSettings } from "./window-settings.js";
import { windowCutter } from "./windows.js";

export const CONFIG = "config.json";
export const MODEL_CARD = "README.md";
const TOKENIZER = "tokenizer.json";
const TOKENIZER_CONFIG = "tokenizer_config.json";
const SENTENCE_CONFIG = "sentence_bert_config.json";
const SAFETENSORS = "model.safetensors";
const ONNX_FILES: string[] = [
  "onnx/model.onnx",
  "model.onnx",
  "onnx/model_quantized.onnx",
  "model_quantized.onnx",
];

const LONGEST_WINDOW = 512;
/** Spaces that a word segmenter has put into Chinese. Encoders learned the language without them. */
const SEGMENTER_SPACES = String.raw`(?<=\p{Script=Han}) +(?=\p{Script=Han})`;

/** Raise this when the graph or the pooling changes, so that nothing made the old way is reused. */
export const RECIPE_VERSION = 2;

export interface ModelConfig extends BertConfig {
  _name_or_path?: string;
  model_type?: string;
  hidden_act?: string;
  position_embedding_type?: string;
  max_position_embeddings?: number;
}

export interface Graph {
  /** The ONNX file's path, or its bytes. */
  source: string | Uint8Array;
  /** Built here from safetensors, rather than exported by the encoder's publisher. */
  converted: boolean;
  /** Inputs that are the same in every run, by name. */
  lent?: Record<string, Tensor<Int8Array | Uint8Array>>;
}

const checksums = new Map<string, string>();

/** A JSON file of the folder. A missing one reads as having no fields. */
function readSettings<Settings extends object>(folder: string, file: string): Settings {
  const path = join(folder, file);
  try {
    return JSON.parse(existsSync(path) ? readFileSync(path, "utf8") : "{}");
  } catch {
    throw new InputError(`${path}: this is not a readable JSON file. Download or copy it again.`);
  }
}

function isRoberta({ model_type }: Pick<ModelConfig, "model_type">): boolean {
  return model_type === "roberta" || model_type === "xlm-roberta";
}

function isPlainBert({
  model_type,
  hidden_act = "gelu",
  position_embedding_type = "absolute",
}: ModelConfig): boolean {
  const isKnown = model_type === "bert" || isRoberta({ model_type });
  return isKnown && hidden_act === "gelu" && position_embedding_type === "absolute";
}

/** Which files of the folder or repository `name` an encoder needs, its weights first. */
export function neededFiles(name: string, config: ModelConfig, has: (file: string) => boolean): string[] {
  const weights = [...(isPlainBert(config) ? [SAFETENSORS] : []), ...ONNX_FILES].find(has);
  if (!weights || !has(TOKENIZER)) {
    throw new InputError(
      `${name}: this is not an encoder that moodcast can run, as it lacks ${weights ? TOKENIZER : "usable weights"}.\n` +
        `An encoder needs ${TOKENIZER}, and either ${ONNX_FILES[0]} or a BERT or RoBERTa model's ${CONFIG} and ${SAFETENSORS}.`,
    );
  }
  return [weights, TOKENIZER, TOKENIZER_CONFIG, SENTENCE_CONFIG, CONFIG].filter(has);
}

export function filesOf(
  folder: string,
  has: (file: string) => boolean = (file) => existsSync(join(folder, file)),
): string[] {
  return neededFiles(folder, readSettings(folder, CONFIG), has);
}

async function hashOf(paths: string[]): Promise<string> {
  const hash = createHash("sha256");
  for (const path of paths) {
    for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk);
  }
  return hash.digest("hex");
}

/** A hash of the files that decide the folder's vectors. A server asks often, so it is kept until they change. */
export async function checksumOf(folder: string): Promise<string> {
  const paths = filesOf(folder).map((file) => resolve(folder, file));
  const stamp = paths.map((path) => `${path} ${statSync(path).size} ${statSync(path).ctimeMs}`).join("\n");
  const checksum = checksums.get(stamp) ?? (await hashOf(paths));
  checksums.set(stamp, checksum);
  return checksum;
}

export function isNamedE5(name: string): boolean {
  return /\be5\b/i.test(basename(name));
}

/** Whether the files say that they are of the E5 family, in the model's card or in the name that it was saved from. */
export function describesE5(folder: string): boolean {
  const card = join(folder, MODEL_CARD);
  return (
    isNamedE5(String(readSettings<ModelConfig>(folder, CONFIG)._name_or_path)) ||
    (existsSync(card) && readFileSync(card, "utf8").includes('should start with "query: "'))
  );
}

/** The folder's ONNX file. Safetensors are converted once, with any `adapters`, and kept under `revision`. */
export async function graphOf(folder: string, revision: string, adapters?: Safetensors): Promise<Graph> {
  const [weights] = filesOf(folder);
  if (weights !== SAFETENSORS) return { source: join(folder, weights), converted: false };
  const path = cachePath("graphs", `${revision}-${RECIPE_VERSION}.onnx`);
  await makeOnce(path, async () => {
    const { buildBert } = await import("./bert.js");
    const config = readSettings<ModelConfig>(folder, CONFIG);
    const file = new Safetensors(readFileSync(join(folder, weights)), join(folder, weights));
    const graph = buildBert(config, publishedWeights(file, isRoberta(config), adapters));
    await writeCached(path, (draft) => writeFileSync(draft, graph));
  });
  return { source: path, converted: true };
}

/** Cuts texts as the folder's own settings ask, unless `chosen` overrides them. */
export function windowCutterOf(
  folder: string,
  chosen: Partial<WindowSettings>,
): (text: string) => number[][] {
  const settings = readSettings<{ model_max_length?: number }>(folder, TOKENIZER_CONFIG);
  const limits = [
    readSettings<{ max_seq_length?: number }>(folder, SENTENCE_CONFIG).max_seq_length,
    readSettings<ModelConfig>(folder, CONFIG).max_position_embeddings,
    settings.model_max_length,
  ];
  return windowCutter(openSubwords(readSettings(folder, TOKENIZER), settings, folder), {
    window: Math.min(LONGEST_WINDOW, ...limits.map((limit) => limit ?? Infinity)),
    replacements: [[SEGMENTER_SPACES, ""]],
    ...chosen,
  });
}

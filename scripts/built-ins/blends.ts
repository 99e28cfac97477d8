/** Weighs each encoder's head, and the word model where that helps, on development rows. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Model } from "../../src/api/model.js";
import { silentReporter } from "../../src/base/reporter.js";
import { range } from "../../src/compute/arrays.js";
import { threadRunner } from "../../src/compute/threads.js";
import { type Document, fullText } from "../../src/corpus/document.js";
import { assemble, type BuiltInBlend, type BuiltInName, dataOf } from "../../src/inference/built-ins.js";
import { TASKS } from "../../src/inference/languages.js";
import { forecastAll } from "../../src/inference/predict.js";
import type { ModelData } from "../../src/models/contract.js";
import { targetsOf } from "../../src/models/targets.js";
import { fitStacker, type StackerInput } from "../../src/models/validation/stacker.js";
import { openFineTuned, type ShippedEncoder, shippedEncoder } from "../../src/vectors/encoder/fine-tuned.js";
import { learnWords, readRows, supervisionOf } from "./word-models.js";

interface Plan {
  encoder: ShippedEncoder;
  head: string;
  /** The language of its development rows and word model. Without one, the head answers as it was trained. */
  language?: string;
}

export const BLENDS: Record<string, Plan> = {
  ...Object.fromEntries(
    TASKS.flatMap((head): [string, Plan][] => [
      [`${head}-english`, { encoder: "english", head, language: "en" }],
      [`${head}-en-accurate`, { encoder: "accurate", head, language: "en" }],
      [`${head}-multilingual`, { encoder: "multilingual", head }],
    ]),
  ),
  "reactions-zh": { encoder: "multilingual", head: "sina", language: "zh" },
};

/** The word model joins if it lowers the development rows' cross-entropy by this much. */
const LEAST_GAIN = 0.003;

async function logShares(
  { info, state }: ModelData,
  rows: Document[],
  labels: string[],
): Promise<Float32Array> {
  const { routes } = new Model({ info: { ...info, languages: [] }, state });
  const forecasts = await forecastAll(routes, rows, threadRunner(), silentReporter);
  return Float32Array.from(
    forecasts.flatMap(({ emotions }) => labels.map((label) => Math.log(emotions[label]))),
  );
}

/** A small corpus cannot spare development rows, so its word model learned them, and a trial one is scored instead. */
async function blindTo(name: BuiltInName, development: Document[], work: string): Promise<ModelData> {
  const held = new Set(development.map(fullText));
  const rows = await readRows(work, name);
  const rest = rows.filter((row) => !held.has(fullText(row)));
  return rows.length - rest.length < development.length / 2 ? dataOf(name) : learnWords(name, rest);
}

export async function fitBlend(name: string, work: string): Promise<BuiltInBlend> {
  const { encoder, head, language } = BLENDS[name];
  const labels = openFineTuned(shippedEncoder(encoder).weights).settings.heads[head];
  const task = name.split("-")[0];
  const { prior, documents } = JSON.parse(readFileSync(join(work, `${encoder}-heads.json`), "utf8"))[head];
  const zeros = labels.map(() => 0);
  const plain: BuiltInBlend = {
    encoder,
    head,
    labels,
    prior,
    documents,
    supervision: supervisionOf(name),
    headWeight: 1,
    biases: zeros,
  };
  if (!language) return plain;

  const model = `${task}-${language}-fast` as BuiltInName;
  const rows = await readRows(work, `${task}-${language}-development`);
  const plan = {
    validation: range(rows.length),
    labels: labels.length,
    shares: targetsOf(rows, labels).shares,
    baseline: zeros,
  };
  const ofHead: StackerInput = {
    logits: await logShares(assemble(plain, language), rows, labels),
    priorWeight: 1,
  };
  const ofWords: StackerInput = {
    logits: await logShares(await blindTo(model, rows, work), rows, labels),
    priorWeight: 0,
  };
  const [alone, joined] = [fitStacker(plan, [ofHead]), fitStacker(plan, [ofHead, ofWords])];
  console.log(
    `${name}: the loss is ${alone.loss.toFixed(4)} alone, and ${joined.loss.toFixed(4)} with words.`,
  );
  if (joined.loss > alone.loss - LEAST_GAIN)
    return { ...plain, headWeight: alone.weights[0], biases: alone.biases };
  return {
    ...plain,
    headWeight: joined.weights[0],
    biases: joined.biases,
    words: { model, weight: joined.weights[1] },
  };
}

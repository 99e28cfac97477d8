/** Weighs each encoder's head, and the word model where that helps, on development rows. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { silentReporter } from "../../src/base/reporter.js";
import { range } from "../../src/compute/arrays.js";
import { threadRunner } from "../../src/compute/threads.js";
import {
  assemble,
  type BuiltInBlend,
  type BuiltInName,
  dataOf,
  learnersOf,
} from "../../src/inference/built-ins.js";
import { TASKS } from "../../src/inference/languages.js";
import { Router } from "../../src/inference/router.js";
import { fitBlend } from "../../src/models/auto/blend.js";
import { openStack } from "../../src/models/auto/predict.js";
import { type FittedLearner, type Stack, stackOf } from "../../src/models/auto/stack.js";
import { type Candidate, stack } from "../../src/models/auto/stacking.js";
import type { ModelData, Passage } from "../../src/models/contract.js";
import type { StackModel } from "../../src/models/learners/contract.js";
import { learnerNamed } from "../../src/models/learners/registry.js";
import { buildTrainingSet } from "../../src/models/training-set.js";
import { planCrossValidation } from "../../src/models/validation/cross-validation.js";
import { openFineTuned, type ShippedEncoder, shippedEncoder } from "../../src/vectors/encoder/fine-tuned.js";
import { calibrated } from "./calibration.js";
import { type Folders, readRows } from "./rows.js";
import { blindTo, supervisionOf } from "./word-models.js";

interface Plan {
  encoder: ShippedEncoder;
  head: string;
  /** The language of its development rows and word model. Without one, the head answers as it was trained, calibrated on English rows. */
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

async function candidateOf(
  { name, state }: Omit<FittedLearner, "weight">,
  model: ModelData,
  passages: Passage[],
): Promise<Candidate> {
  const learner = await learnerNamed(name);
  const outputs = await (await learner.open(state, model as unknown as StackModel, { openStack })).predict(
    passages,
  );
  const nothing = model.info.labels.map(() => 0);
  return {
    name,
    // The head is trusted until the rows say otherwise.
    tags: { ...learner.tags, ...(name === "ngrams" && { priorWeight: 0 }) },
    logits: Float32Array.from(outputs.flatMap((output) => Array.from(output?.logits ?? nothing))),
    fit: () => state,
  };
}

export async function buildBlend(name: string, folders: Folders): Promise<BuiltInBlend> {
  const { encoder, head, language } = BLENDS[name];
  const labels = openFineTuned(shippedEncoder(encoder).weights).settings.heads[head];
  const task = name.split("-")[0];
  const { prior, documents } = JSON.parse(readFileSync(join(folders.work, `${encoder}-heads.json`), "utf8"))[
    head
  ];
  const baseline = prior.map(Math.log);
  const described = { encoder, head, labels, prior, documents, supervision: supervisionOf(name) };
  const plain: BuiltInBlend = { ...described, weights: { encoder: { weight: 1 } }, biases: baseline };
  const rows = await readRows(folders, `${task}-${language ?? "en"}-development`);
  const host = assemble(plain, language ?? "en");
  if (!language) return calibrated(plain, host, rows);

  const words = `${task}-${language}-fast` as BuiltInName;
  const { info, state } = await blindTo(rows, words, folders);
  const learners = [...learnersOf(plain), ...(state as Stack).learners];
  const passages = new Router({ fallback: host }).read(rows);
  const candidates: Candidate[] = [];
  for (const learner of learners) candidates.push(await candidateOf(learner, host, passages));
  const run = { runner: threadRunner(), reporter: silentReporter };
  const data = {
    ...(await buildTrainingSet(rows, { ...run, tokenizer: "standard", labels })),
    supervision: described.supervision,
  };
  const places = range(rows.length);
  const plan = {
    ...planCrossValidation(data, 1),
    order: places,
    validation: places,
    shares: data.shares,
    baseline,
  };
  const [alone, joined] = [1, 2].map((count) => stack(plan, candidates.slice(0, count), places).loss);
  console.log(`${name}: the loss is ${alone.toFixed(4)} alone, and ${joined.toFixed(4)} with words.`);
  const members = candidates.filter((member) => member.name !== "ngrams" || joined <= alone - LEAST_GAIN);
  const { validation, ...blend } = fitBlend({ data, plan }, members, places);
  const { period, audiences } = info;
  const trial = { info: { ...host.info, audiences }, state: stackOf(learners, blend) };
  return {
    ...described,
    // No encoder learned from Sina's votes, so only the word model knows their mean.
    ...(head === "sina" && { headPrior: prior, prior: dataOf(words).info.prior }),
    period,
    audiences,
    words: members.length > 1 ? words : undefined,
    ...(await calibrated(blend, trial, rows)),
  };
}

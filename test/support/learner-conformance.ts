import { train } from "moodcast";
import { beforeAll, describe, expect, test } from "vitest";
import { Model } from "../../src/api/model.js";
import { argmax, mean, rowOf } from "../../src/compute/arrays.js";
import { Random } from "../../src/compute/random.js";
import { inlineRunner } from "../../src/compute/threads.js";
import { Router } from "../../src/inference/router.js";
import { openStack } from "../../src/models/auto/predict.js";
import type { ModelData, Passage } from "../../src/models/contract.js";
import { fitModel } from "../../src/models/fit.js";
import type { Learner, LearnerContext, OutOfFold } from "../../src/models/learners/contract.js";
import { learnerNamed } from "../../src/models/learners/registry.js";
import { buildTrainingSet } from "../../src/models/training-set.js";
import { planCrossValidation } from "../../src/models/validation/cross-validation.js";
import { readModelFile } from "../../src/store/model-file.js";
import { shippedEncoder } from "../../src/vectors/encoder/fine-tuned.js";
import { labelledCorpus, listener, plantedVectors } from "./corpora.js";
import { scratchPath } from "./files.js";

const run = { runner: inlineRunner, reporter: listener() };
const vectors = plantedVectors();

/** The planted stories, each with a word and an audience that a few others of its label share. */
function corpusOf(size: number, seed: number) {
  return labelledCorpus(size, seed).map((row, at) => ({
    ...row,
    text: `${row.text} tag${at % 30}`,
    audience: `${row.label} ${at % 2}`,
  }));
}

const encoder = shippedEncoder("english");
/** A stand-in for a built-in: a model of other planted stories. */
const pretraining = train(labelledCorpus(150, 9), {
  ...run,
  vectors,
  fast: true,
  settings: { stories: false },
}).then(({ data: { info, state } }) => ({
  learned: new Uint32Array(),
  languages: ["en"],
  builtIn: { name: "planted", labels: info.labels, state },
}));

/** What a learner is given to train on these rows, and a model of them for it to be part of. */
async function learnerSetting(rows = corpusOf(300, 1)) {
  const data = await buildTrainingSet(rows, { ...run, tokenizer: "standard" });
  const model = await fitModel(
    data,
    { method: "auto", seed: 1, vectors: [vectors] },
    run.runner,
    run.reporter,
  );
  const context = {
    ...run,
    ...{
      data,
      plan: planCrossValidation(data, 1),
      seed: 1,
      openStack,
      encoder,
      pretraining: await pretraining,
    },
    ...{ settings: model.info.settings, vectors: async () => vectors, suppliedVectors: [vectors] },
  };
  return { model: { ...model, info: { ...model.info, encoder } }, context };
}

/** What every learner must do, whether or not `auto` would try it on so small a corpus. */
export function describeLearner(name: string): void {
  describe(`the learner ${name}`, () => {
    const unseen = corpusOf(30, 2);
    let learner: Learner;
    let model: ModelData;
    let context: LearnerContext;
    let outOfFold: OutOfFold;
    let state: unknown;
    let passages: Passage[];
    const predict = async (stored, rows = passages, host = model) =>
      (await (await learner.open(stored, host, { openStack })).predict(rows)).map(
        (row) => row && Array.from(row.logits),
      );
    const accuracyOf = (logits, rows) =>
      mean(rows.map(({ label }, row) => Number(model.info.labels[argmax(logits[row] ?? [0])] === label)));
    const outOfFoldAccuracy = ({ data, plan }, { logits }) =>
      accuracyOf(
        plan.validation.map((_, at) => rowOf(logits, at, plan.labels)),
        plan.validation.map((place) => data.documents[plan.order[place]]),
      );

    beforeAll(async () => {
      learner = await learnerNamed(name);
      ({ model, context } = await learnerSetting());
      outOfFold = await learner.crossValidate(context);
      state = await outOfFold.fit();
      passages = new Router({ fallback: model }).read(unseen);
    });

    test("gives finite logits for every validation row, which find a planted signal", () => {
      expect(outOfFold.logits).toHaveLength(context.plan.validation.length * 3);
      expect(outOfFold.logits.every(Number.isFinite)).toBe(true);
      expect(outOfFoldAccuracy(context, outOfFold)).toBeGreaterThan(0.8);
    });

    test("has not learned the rows that it is validated on", async () => {
      const rows = corpusOf(300, 1);
      const labels = new Random(2).shuffle(rows.map(({ label }) => label));
      const noise = await learnerSetting(
        rows.map((row, at) => ({ ...row, text: `${row.text} n${at}`, label: labels[at] })),
      );
      expect(outOfFoldAccuracy(noise.context, await learner.crossValidate(noise.context))).toBeLessThan(0.5);
    });

    test("finds the signal in new rows, and the same in a batch as one by one", async () => {
      const logits = await predict(state);
      expect(accuracyOf(logits, unseen)).toBeGreaterThanOrEqual(0.9);
      for (const row of [0, 1, 29]) {
        const [alone] = await predict(state, [passages[row]]);
        expect(alone).toEqual(logits[row].map((logit) => expect.closeTo(logit, 4)));
      }
      expect(await predict(state, [])).toEqual([]);
    });

    test("learns the same again from the same seed", async () => {
      expect(await (await learner.crossValidate(context)).fit()).toEqual(state);
    });

    test("has a state that a model file holds, and needs stories only if it says so", async () => {
      const path = scratchPath("learner.moodcast");
      await new Model({ ...model, state }).save(path);
      const stored = readModelFile(path);
      const host = learner.tags.needsStories ? stored : { info: stored.info };
      expect(await predict(stored.state, passages, host)).toEqual(await predict(state));
    });

    test("keeps the signal after an update, which leaves the old state as it was", async () => {
      const before = structuredClone(state);
      const added = await buildTrainingSet(corpusOf(30, 3), { ...run, tokenizer: "standard" });
      const updated = (await learner.update?.(state, added, model.info)) ?? state;
      expect(state).toEqual(before);
      expect(accuracyOf(await predict(updated), unseen)).toBeGreaterThanOrEqual(0.9);
    });
  });
}

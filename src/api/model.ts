import { byName } from "../compute/arrays.js";
import type { DocumentInput } from "../corpus/document.js";
import type { Evaluation, EvaluationPlan } from "../evaluate/evaluate.js";
import type { RollingEvaluation, RollingPlan } from "../evaluate/rolling.js";
import { dataOf, type ModelSource } from "../inference/built-ins.js";
import type { Routes } from "../inference/routes.js";
import type { ModelData, ModelInfo, OpenContext } from "../models/contract.js";
import type { Forecast } from "../models/forecast.js";
import type { Change, ChangeReport, RefitRule } from "../models/growth.js";
import type { PruningRule } from "../network/pruning.js";
import type { EventsReport, StoryMap } from "../network/story-map.js";
import { writeModelFile } from "../store/model-file.js";
import { changeData, type StoryInput, toStories } from "./change.js";
import type { EventsOptions } from "./events.js";
import { batchesOf, gather, type Inputs, toDocuments } from "./inputs.js";
import { type RunOptions, resolveRun } from "./options.js";
import { type PredictOptions, predictBy } from "./predict.js";
import type { SimilarOptions, SimilarStories } from "./similar.js";

export interface ModelDescription extends Omit<ModelInfo, "prior"> {
  /** The training rows' mean share of each label. */
  prior: Record<string, number>;
  /** How many stories it stores: their ids, texts, times, audiences, links and votes. */
  stories: number;
  vectors?: { words: number; dimensions: number };
}

/** A trained model of any method: texts in, a distribution over its labels out. */
export class Model {
  /** @internal */
  routes: Routes;
  /** The change in hand, which the next must start from. */
  #changing: Promise<unknown> = Promise.resolve();

  /** @internal Use `train` or `load`. */
  constructor(source: ModelSource, context: OpenContext = {}) {
    this.routes = { ...context, fallback: source };
  }

  /** @internal */
  get data(): ModelData {
    return dataOf(this.routes.fallback);
  }

  get info(): ModelDescription {
    const { info, stories, vectors } = this.data;
    const { encoder } = info;
    return {
      ...structuredClone({ ...info, encoder: encoder && { name: encoder.name, revision: encoder.revision } }),
      prior: byName(info.labels, info.prior),
      stories: stories?.flags.length ?? 0,
      vectors: vectors && { words: vectors.words.length, dimensions: vectors.dimensions },
    };
  }

  /** One forecast an input, in order. */
  predict(inputs: readonly DocumentInput[], options: PredictOptions = {}): Promise<Forecast[]> {
    return gather(this.predictStream(inputs, options), "Predicting", inputs, options.reporter);
  }

  /** Like `predict`, for input of any size: yields batches of forecasts, in input order. */
  predictStream(inputs: Inputs, options: PredictOptions = {}): AsyncGenerator<Forecast[]> {
    return predictBy(this.routes, inputs, options);
  }

  /** For each input, in order, the nearest stored stories by Word Mover's Distance. */
  similar(inputs: readonly DocumentInput[], options: SimilarOptions = {}): Promise<SimilarStories[]> {
    return gather(this.similarStream(inputs, options), "Searching", inputs, options.reporter);
  }

  /** Like `similar`, for input of any size: yields batches of results, in input order. */
  async *similarStream(inputs: Inputs, options: SimilarOptions = {}): AsyncGenerator<SimilarStories[]> {
    yield* (await import("./similar.js")).streamSimilar(this.data, inputs, options, this.routes);
  }

  /** Scores the model beside its prior, on those voted or labelled documents that it has not learned. They may stream. */
  async evaluate(documents: Inputs, options: EvaluationPlan & RunOptions = {}): Promise<Evaluation> {
    const { evaluateModel } = await import("../evaluate/evaluate.js");
    return evaluateModel(this.routes, batchesOf(documents), options, resolveRun(options));
  }

  /** Forecasts each document and then learns it, in time order. The model itself does not change. */
  async evaluateRolling(
    documents: readonly DocumentInput[],
    options: RollingPlan & RunOptions = {},
  ): Promise<RollingEvaluation> {
    const { evaluateRolling } = await import("../evaluate/rolling.js");
    const { runner, reporter } = resolveRun(options);
    return evaluateRolling(this.routes, toDocuments(documents), options, runner, reporter);
  }

  /** The events among the stored stories, with their emotions. */
  async events(options: EventsOptions = {}): Promise<EventsReport> {
    return (await import("./events.js")).surveyModel(this.data, options, false, this.routes);
  }

  /** The events, with every story's place in a drawing of the network, and its edges. */
  async storyMap(options: EventsOptions = {}): Promise<StoryMap> {
    return (await import("./events.js")).surveyModel(
      this.data,
      options,
      true,
      this.routes,
    ) as Promise<StoryMap>;
  }

  /** Takes in new stories, and new votes or text for known ones, in memory. `changeModelFile` does it on disk. */
  add(
    documents: readonly StoryInput[],
    options: PruningRule & RefitRule & RunOptions = {},
  ): Promise<ChangeReport> {
    const { replaceWithin, maxSize, refit } = options;
    return this.#change(() => ({ add: toStories(documents), replaceWithin, maxSize, refit }), options);
  }

  /** Forgets stories, in memory. */
  remove(ids: readonly string[], options: RefitRule & RunOptions = {}): Promise<ChangeReport> {
    return this.#change(() => ({ remove: ids.map(String), refit: options.refit }), options);
  }

  /**
   * Writes one self-contained file. An existing file is replaced only once the new one is whole.
   * With `stories: false` the file holds weights only, and none of its words can be read.
   */
  async save(path: string, { stories = true }: { stories?: boolean } = {}): Promise<void> {
    await this.#changing;
    const source = this.routes.fallback;
    let { data } = this;
    if (typeof source === "string")
      data = { ...data, learned: (await import("../inference/seen.js")).learnedByBuiltIn(source) };
    if (!stories) data = await (await import("../models/weights-only.js")).weightsOnly(data);
    return writeModelFile(path, data);
  }

  #change(describe: () => Change, options: RunOptions): Promise<ChangeReport> {
    const changed = this.#changing.then(async (): Promise<ChangeReport> => {
      const request = { change: describe(), encoderFolder: this.routes.encoderFolder };
      const { model, report } = await changeData(this.data, request, options);
      if (model !== this.data) this.routes = { ...this.routes, fallback: model };
      return report;
    });
    this.#changing = changed.catch(() => {});
    return changed;
  }
}

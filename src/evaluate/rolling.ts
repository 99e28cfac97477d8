/** Evaluation as the model would be used: forecast each story, then learn its votes, in time order. */
import { InputError } from "../base/errors.js";
import { type Reporter, silentReporter } from "../base/reporter.js";
import { chunks, collect } from "../compute/arrays.js";
import type { Runner, Task } from "../compute/task.js";
import { inlineRunner } from "../compute/threads.js";
import { type Document, fullText } from "../corpus/document.js";
import { borrow } from "../inference/borrowed.js";
import { dataOf } from "../inference/built-ins.js";
import { forecastAll } from "../inference/predict.js";
import type { Routes } from "../inference/routes.js";
import { seenBy } from "../inference/seen.js";
import type { ModelData, OpenContext } from "../models/contract.js";
import type { Forecast } from "../models/forecast.js";
import { changeModel } from "../models/growth.js";
import { onOneLine } from "../models/learned.js";
import { requireStories } from "../models/story-model.js";
import { keepVoted } from "../models/targets.js";
import { type DistanceBin, distanceHistogram } from "../network/histogram.js";
import type { PruningRule } from "../network/pruning.js";
import { inTimeOrder, timesOf } from "../network/stories.js";
import { fingerprintOf } from "../text/fingerprints.js";
import { tokenize } from "../text/tokenizer.js";
import { type Evaluation, type EvaluationPlan, scoreModel, tellOfSeen } from "./evaluate.js";
import { type ModelScores, Scoreboard } from "./scoreboard.js";
import { isOnAllRows, summaryOf } from "./summary.js";
import { SeenRows } from "./unseen.js";

export interface RollingPlan extends PruningRule, EvaluationPlan {
  /** How many stories to forecast before learning them. @default 1 */
  step?: number;
  /** Also roll with only these shares of the stories kept, such as `[0.4, 0.16]`. */
  keep?: number[];
}

export interface CurvePoint {
  /** The share of all stories so far that the model was held to. */
  keep: number;
  /** How many it stored at the end. */
  stories: number;
  acc1: number;
  ap: number;
}

export interface RollingEvaluation extends Omit<Evaluation, "builtIn"> {
  /** The same model's scores when it learns nothing, and the built-in's beside those. */
  frozen: Pick<Evaluation, "acc1" | "ap" | "builtIn">;
  /** How many stories it stored at the end. */
  stories: number;
  /** Accuracy against the share of stories kept, starting from all of them. */
  curve?: CurvePoint[];
  /** How far apart the model's stories are, from a sample of pairs. */
  distances: DistanceBin[];
}

/** A model and the stories to roll it through, which are in time order. */
interface RollingData {
  model: ModelData;
  documents: Document[];
  opening: OpenContext;
}

/** Each point of the curve searches for a new threshold at every step, so it takes few steps. */
const CURVE_STEPS = 10;

async function roll(
  { model: start, documents, opening }: RollingData,
  step: number,
  ruleAfter: (learned: number) => PruningRule,
  runner: Runner,
  reporter: Reporter,
): Promise<{ forecasts: Forecast[]; stories: number }> {
  const context = { runner, reporter: silentReporter, ...opening, borrow };
  const forecasts: Forecast[] = [];
  let { model } = await changeModel(start, ruleAfter(0), context);
  for (const block of chunks(documents, step)) {
    forecasts.push(...(await forecastAll({ fallback: model, ...opening }, block, runner, silentReporter)));
    // Ids of their own, so that each joins as a new story.
    const add = block
      .map(({ generatedId, ...row }, at) => ({
        ...row,
        id: `${row.id} (row ${forecasts.length - block.length + at + 1})`,
      }))
      .filter((document) => tokenize(fullText(document), model.info.tokenizer).length > 0);
    ({ model } = await changeModel(model, { add, ...ruleAfter(forecasts.length) }, context));
    reporter.progress("Rolling forward", forecasts.length, documents.length);
  }
  return { forecasts, stories: model.stories.ids.length };
}

function scoresOf({ model, documents }: RollingData, forecasts: Forecast[], by?: string): ModelScores {
  const scoreboard = new Scoreboard(model.info, documents, by);
  scoreboard.add(documents, forecasts);
  return scoreboard.result(silentReporter);
}

/** The rows to score, in time order. By its second coming, a repeated text has been learned too. */
function unseenInOrder(routes: Routes, rows: readonly Document[], seen: SeenRows): Document[] {
  const hasSeen = seenBy(routes);
  const rolled = new Set<number>();
  const isSeen = (document: Document): boolean => {
    const text = fullText(document);
    const isRepeat = text.trim() !== "" && rolled.size === rolled.add(fingerprintOf(onOneLine(text))).size;
    return isRepeat || hasSeen(document);
  };
  return seen.select(
    inTimeOrder(timesOf(rows)).map((row) => rows[row]),
    isSeen,
  );
}

export const curveTask: Task<RollingData, number, CurvePoint> = {
  name: "curve",
  prepare:
    (rolling: RollingData) =>
    async (keep: number): Promise<CurvePoint> => {
      const stored = rolling.model.stories?.ids.length ?? 0;
      const ruleAfter = (learned: number): PruningRule => ({
        maxSize: Math.max(1, Math.round(keep * (stored + learned))),
      });
      const step = Math.ceil(rolling.documents.length / CURVE_STEPS);
      const { forecasts, stories } = await roll(rolling, step, ruleAfter, inlineRunner, silentReporter);
      const { acc1, ap } = scoresOf(rolling, forecasts);
      return { keep, stories, acc1, ap };
    },
};

function checkPlan({ step = 1, keep = [] }: RollingPlan): void {
  if (!Number.isInteger(step) || step < 1) throw new InputError(`--step must be at least 1, not ${step}.`);
  const odd = keep.find((share) => !(share > 0 && share <= 1));
  if (odd !== undefined)
    throw new InputError(`--keep takes shares above 0 and up to 1, such as 0.4, not ${odd}.`);
}

export async function evaluateRolling(
  routes: Routes,
  rows: readonly Document[],
  plan: RollingPlan,
  runner: Runner,
  reporter: Reporter,
): Promise<RollingEvaluation> {
  checkPlan(plan);
  const { step = 1, keep, replaceWithin, maxSize } = plan;
  const model = requireStories(dataOf(routes.fallback), "roll forward");
  const voted = keepVoted(rows, reporter, model.info.labels);
  const seen = new SeenRows(plan);
  const unseen = unseenInOrder(routes, voted, seen);
  tellOfSeen(routes, seen, reporter);
  if (voted.some(({ time }) => !time))
    reporter.warn("Some rows have no time, so they are taken in the order given.");
  const { acc1, ap, builtIn, includeSeen } = await scoreModel(routes, [unseen].values(), plan, {
    runner,
    reporter,
  });
  const rolling: RollingData = {
    model,
    documents: unseen,
    opening: { encoderFolder: routes.encoderFolder, fast: routes.fast },
  };
  const { forecasts, stories } = await roll(
    rolling,
    step,
    () => ({ replaceWithin, maxSize }),
    runner,
    reporter,
  );
  const shares = keep && [...new Set([1, ...keep])].sort((a, b) => b - a);
  const scored = { ...scoresOf(rolling, forecasts, plan.by), seen: seen.count, includeSeen };
  return {
    summary: summaryOf({ ...scored, builtIn: isOnAllRows(scored, builtIn) ? builtIn : undefined }),
    ...scored,
    frozen: { acc1, ap, builtIn },
    stories,
    curve: shares && (await collect(runner.map(curveTask, rolling, shares))),
    distances: distanceHistogram(model),
  };
}

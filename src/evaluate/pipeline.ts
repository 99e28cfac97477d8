/** The third paper's test: a post counts as right only if its topic and its emotion both are. */
import { counted, type Reporter } from "../base/reporter.js";
import { argmax, mean } from "../compute/arrays.js";
import type { Runner } from "../compute/task.js";
import type { Document } from "../corpus/document.js";
import { listed } from "../corpus/faults.js";
import { seenBy } from "../inference/seen.js";
import { detectionOf, harmonicMean, type Scores } from "../metrics/scorecard.js";
import { type ChiSquaredTest, compareRates } from "../metrics/significance.js";
import type { Forecast } from "../models/forecast.js";
import { type Pipeline, type PostForecasts, streamPipeline } from "../posts/analysis.js";
import { warnOfAbstention } from "./scoreboard.js";
import { type SeenOptions, SeenRows } from "./unseen.js";

export interface LabelledPost extends Document {
  topic: string;
  emotion: string;
}

/** A baseline's accuracy, and the test of whether the models' differs from it. */
export interface Baseline extends ChiSquaredTest {
  accuracy: number;
}

export interface ClassScores
  extends Pick<Scores, "accuracy" | "macroF1" | "macroPrecision" | "macroRecall" | "harmonicF1"> {
  /** Guessing evenly among the labels that the rows have. */
  chance: Baseline;
  /** Always giving the rows' commonest answer. */
  majority: Baseline & { label: string };
}

export interface PipelineEvaluation {
  n: number;
  /** How many rows either model had learned from. They are not among `n`, unless `includeSeen`. */
  seen: number;
  topic: ClassScores;
  emotion: ClassScores;
  both: ClassScores;
}

interface Guesses {
  truth: string[];
  guessed: string[];
  /** How many answers there are to guess among. */
  choices: number;
}

function countEach(labels: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return counts;
}

function classScoresOf({ truth, guessed, choices }: Guesses): ClassScores {
  const right = truth.filter((label, row) => label === guessed[row]);
  const [hits, decisions, cases] = [right, guessed, truth].map(countEach);
  const detections = Array.from(new Set([...cases.keys(), ...decisions.keys()]), (label) =>
    detectionOf(hits.get(label) ?? 0, decisions.get(label) ?? 0, cases.get(label) ?? 0),
  );
  const macroPrecision = mean(detections.map(({ precision }) => precision));
  const macroRecall = mean(detections.map(({ recall }) => recall));
  const baseline = (expectedHits: number): Baseline => ({
    accuracy: expectedHits / truth.length,
    ...compareRates(right.length, truth.length, expectedHits, truth.length),
  });
  const [label, count] = [...cases][argmax([...cases.values()])];
  return {
    accuracy: right.length / truth.length,
    macroF1: mean(detections.map(({ f1 }) => f1)),
    macroPrecision,
    macroRecall,
    harmonicF1: harmonicMean(macroPrecision, macroRecall),
    chance: baseline(truth.length / choices),
    majority: { label, ...baseline(count) },
  };
}

/** Labels match whatever their case. A model that abstained counts by its prior. */
function guessesOf(
  side: string,
  given: string[],
  forecasts: Forecast[],
  closed: boolean,
  reporter: Reporter,
): Guesses {
  const truth = given.map((label) => label.toLowerCase());
  const present = new Set(truth);
  const known = new Set(
    forecasts.flatMap(({ emotions }) => Object.keys(emotions)).map((name) => name.toLowerCase()),
  );
  const unknown = [...present].filter((label) => !known.has(label));
  if (unknown.length > 0) {
    reporter.warn(`The ${side} model never answers ${listed(unknown)}, so those rows count as wrong.`);
  }
  warnOfAbstention(`The ${side} model`, forecasts, reporter);
  const guessed = forecasts.map(({ emotions }) => {
    const names = Object.keys(emotions);
    const allowed = Object.values(emotions).map((share, label) =>
      !closed || present.has(names[label].toLowerCase()) ? share : -1,
    );
    return names[argmax(allowed)].toLowerCase();
  });
  return { truth, guessed, choices: present.size };
}

/** With `closed`, each model chooses only among the labels that the rows have. */
export async function scorePipeline(
  pipeline: Pipeline,
  rows: readonly LabelledPost[],
  options: SeenOptions & { closed: boolean; runner: Runner; reporter: Reporter },
): Promise<PipelineEvaluation> {
  const { closed, runner, reporter } = options;
  const seen = new SeenRows(options);
  const recognisers = [pipeline.topic, pipeline.emotion].map(seenBy);
  const posts = seen.select(rows, (post) => recognisers.some((hasSeen) => hasSeen(post)));
  seen.tell(reporter, "the topic or emotion model");
  const forecasts: PostForecasts[] = [];
  for await (const [, batch] of streamPipeline(pipeline, [posts], { runner, reporter, exact: true })) {
    forecasts.push(...batch);
    reporter.progress(`Analysing ${counted(posts.length, "post")}`, forecasts.length, posts.length);
  }
  const [topic, emotion] = (["topic", "emotion"] as const).map((side) =>
    guessesOf(
      side,
      posts.map((post) => post[side]),
      forecasts.map((post) => post[side]),
      closed,
      reporter,
    ),
  );
  const paired = (part: "truth" | "guessed"): string[] =>
    topic[part].map((name, row) => `${name}, ${emotion[part][row]}`);
  return {
    n: posts.length,
    seen: seen.count,
    topic: classScoresOf(topic),
    emotion: classScoresOf(emotion),
    both: classScoresOf({
      truth: paired("truth"),
      guessed: paired("guessed"),
      choices: topic.choices * emotion.choices,
    }),
  };
}

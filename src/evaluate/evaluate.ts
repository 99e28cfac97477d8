/** Scores one model on voted rows, which may stream. */
import { type Reporter, silentReporter } from "../base/reporter.js";
import { chunks } from "../compute/arrays.js";
import type { Runner, Source } from "../compute/task.js";
import type { Document } from "../corpus/document.js";
import { withNoneLabel } from "../corpus/none-label.js";
import { dataOf } from "../inference/built-ins.js";
import { streamForecasts } from "../inference/predict.js";
import type { Routes } from "../inference/routes.js";
import { seenBy } from "../inference/seen.js";
import type { Outcome } from "../metrics/scorecard.js";
import { hasVotes, requireVotes, warnOfUnvoted } from "../models/targets.js";
import { builtInBaseline } from "./built-in-baseline.js";
import { Scoreboard } from "./scoreboard.js";
import { type Scored, summaryOf } from "./summary.js";
import { type SeenOptions, SeenRows } from "./unseen.js";

export interface EvaluationPlan extends SeenOptions {
  /** Also score each group of rows: by `audience`, by `author`, or by one of their `columns`. */
  by?: string;
}

export interface Evaluation extends Scored {
  /** How good the model is, beside guessing and beside the built-in, in one sentence. */
  summary: string;
}

export interface Run {
  runner: Runner;
  reporter: Reporter;
}

/** This many of the first rows settle which labels are scored, and are given to the built-in too. */
const SAMPLE_ROWS = 10_000;
const BATCH_ROWS = 4096;

/** Says what was left out, and refuses if that is everything. */
export function tellOfSeen({ fallback }: Routes, seen: SeenRows, reporter: Reporter): void {
  if (typeof fallback === "string") {
    seen.tell(reporter, fallback);
    return;
  }
  if (!fallback.learned && !fallback.stories) {
    reporter.warn(
      "This model's file is too old to say which rows it learned from. If any of these is one, the scores flatter it.",
    );
  }
  seen.tell(reporter, fallback.inherited ? "the model or a built-in behind it" : "the model");
}

async function* rowsToScore(
  routes: Routes,
  batches: Source<readonly Document[]>,
  seen: SeenRows,
  reporter: Reporter,
): AsyncGenerator<Document[]> {
  const { labels } = dataOf(routes.fallback).info;
  const hasSeen = seenBy(routes);
  let [rows, votedRows] = [0, 0];
  for await (const batch of batches) {
    for (const part of chunks(withNoneLabel(batch, silentReporter, labels), BATCH_ROWS)) {
      const voted = part.filter(hasVotes);
      rows += part.length;
      votedRows += voted.length;
      yield seen.select(voted, hasSeen);
    }
  }
  requireVotes(rows, votedRows > 0);
  warnOfUnvoted(rows - votedRows, reporter);
  tellOfSeen(routes, seen, reporter);
}

/** `rows` all have votes, and there is at least one. */
export async function scoreModel(
  routes: Routes,
  rows: AsyncIterator<Document[]> | Iterator<Document[]>,
  { by, includeSeen }: EvaluationPlan,
  { runner, reporter }: Run,
): Promise<Omit<Scored, "seen">> {
  let waiting: Document[] = [];
  while (waiting.length < SAMPLE_ROWS) {
    const next = await rows.next();
    if (next.done) break;
    waiting = waiting.concat(next.value);
  }
  async function* batches(): AsyncGenerator<Document[]> {
    yield waiting.slice();
    for (let next = await rows.next(); !next.done; next = await rows.next()) {
      waiting.push(...next.value);
      yield next.value;
    }
  }
  const documents = waiting.slice(0, SAMPLE_ROWS);
  const outcomes: Outcome[] = [];
  const scoreboard = new Scoreboard(dataOf(routes.fallback).info, documents, by);
  let done = 0;
  for await (const forecasts of streamForecasts(routes, batches(), { runner, reporter, exact: true })) {
    const scored = scoreboard.add(waiting.splice(0, forecasts.length), forecasts);
    outcomes.push(...scored.slice(0, SAMPLE_ROWS - outcomes.length));
    done += forecasts.length;
    reporter.progress("Predicting", done);
  }
  const scores = scoreboard.result(reporter);
  const sample = { documents, outcomes, labels: scores.labels };
  const builtIn = await builtInBaseline(routes, sample, { includeSeen, runner });
  return { ...scores, ...(includeSeen && { includeSeen }), ...(builtIn && { builtIn }) };
}

export async function evaluateModel(
  routes: Routes,
  batches: Source<readonly Document[]>,
  plan: EvaluationPlan,
  run: Run,
): Promise<Evaluation> {
  const seen = new SeenRows(plan);
  const rows = rowsToScore(routes, batches, seen, run.reporter);
  try {
    const { n, ...scores } = await scoreModel(routes, rows, plan, run);
    const scored = { n, seen: seen.count, ...scores };
    return { summary: summaryOf(scored), ...scored };
  } finally {
    // Without waiting, since the input may be stuck in a read of a silent pipe.
    rows.return(undefined).catch(() => {});
  }
}

import { InputError } from "../base/errors.js";
import { counted } from "../base/reporter.js";
import { range } from "../compute/arrays.js";
import { inlineRunner } from "../compute/threads.js";
import type { Document } from "../corpus/document.js";
import { forecastAll } from "../inference/predict.js";
import { type BuiltInOptions, builtInRoutes } from "../inference/routes.js";
import { seenBy } from "../inference/seen.js";
import { namesIn, StandIns } from "../inference/stand-ins.js";
import type { Forecast } from "../models/forecast.js";
import { requireStories } from "../models/story-model.js";
import { type RatedStories, sharesAt } from "../network/events.js";
import { isVoted } from "../network/stories.js";
import { streamPipeline } from "../posts/analysis.js";
import { groupingsOf, groupsOf } from "../report/groups.js";
import type { Part } from "../report/parts.js";
import { choosePeriods, isWithin, type PeriodOptions, type Periods, parsePeriod } from "../report/period.js";
import { buildReport, type Findings, type Report } from "../report/report.js";
import { corpusStories, distinctDocuments, storedDocuments } from "./corpus-stories.js";
import type { Inputs } from "./inputs.js";
import { Model } from "./model.js";
import { type RunOptions, resolveRun } from "./options.js";
import { forecasterFor } from "./report-forecaster.js";

export interface ReportOptions extends PeriodOptions, BuiltInOptions, RunOptions {
  /** Compare the groups of `audience`, `author`, or a column that `keep` has read. */
  by?: string;
  /** Forecasts the period, unless it has seen it. @default one trained on the earlier stories */
  model?: Model;
}

interface Corpus extends RatedStories, Part {
  documents: Document[];
  periods: Periods;
}

/** Forecasts the period, and what has no votes in the period before, and finds both periods' sections. */
async function forecast(
  { documents, stories, labels, heirs, periods, current, previous }: Corpus,
  options: ReportOptions,
  tell: (note: string) => void,
): Promise<Pick<Findings, "rated" | "forecasts" | "sections" | "forecaster">> {
  const { runner, reporter } = resolveRun(options);
  const rowsOf = (places: number[]): Document[] => places.map((story) => documents[story]);
  const { routes, name, isNew } = await forecasterFor(
    documents,
    rowsOf(current),
    periods.current[0],
    options.model?.routes,
    options,
    tell,
  );
  const pipeline = { emotion: routes, topic: builtInRoutes("sections", { fast: options.fast }) };
  const sections = new Map<number, string | null>();

  // Training has just encoded these, and this thread still has the latest ones' vectors, so they go first.
  const learned = previous
    .filter((story) => isVoted(stories, story))
    .sort((a, b) => stories.times[b] - stories.times[a]);
  const sorted = await forecastAll(pipeline.topic, rowsOf(learned), isNew ? inlineRunner : runner, reporter);
  for (const [row, { top }] of sorted.entries()) sections.set(learned[row], top);

  const asked = current.concat(previous.filter((story) => !isVoted(stories, story)));
  const [standIns, forecasts, isSeen] = [
    new StandIns(stories, labels),
    new Map<number, Forecast>(),
    seenBy(routes),
  ];
  let [done, seen, unmatched] = [0, 0, 0];
  for await (const [, answers] of streamPipeline(pipeline, [rowsOf(asked)], { runner, reporter })) {
    for (const { emotion, topic } of answers) {
      const story = asked[done++];
      sections.set(story, topic.top);
      if (!isVoted(stories, story)) standIns.offer(story, emotion);
      else if (isSeen(documents[story])) seen++;
      else if (namesIn(emotion, labels)) forecasts.set(story, emotion);
      else unmatched++;
    }
    reporter.progress("Forecasting the period", done, asked.length);
  }
  const leftOut = (count: number): string => `The surprises leave out ${counted(count, "story", "stories")}`;
  if (seen > 0) tell(`${leftOut(seen)} whose text the model had already learned.`);
  if (unmatched > 0) tell(`${leftOut(unmatched)} for which the model had no forecast with these labels.`);
  return {
    rated: { ...standIns.rated, heirs },
    forecasts,
    sections,
    forecaster: `The forecasts come from ${name}.`,
  };
}

async function read(
  source: Inputs | Model,
  options: ReportOptions,
): Promise<RatedStories & { documents: Document[] }> {
  const { runner, reporter } = resolveRun(options);
  if (source instanceof Model) {
    const { stories, info, growth } = requireStories(source.data, "report on");
    return { documents: storedDocuments(source.data), stories, labels: info.labels, heirs: growth?.heirs };
  }
  const documents = await distinctDocuments(source, runner, reporter);
  return { documents, ...(await corpusStories(documents, runner, reporter)) };
}

/** A period's mood against the one before, with its events, surprises and groups. A model gives its stored stories. */
export async function report(source: Inputs | Model, options: ReportOptions = {}): Promise<Report> {
  const { by } = options;
  parsePeriod(options);
  const corpus = await read(source, options);
  const { documents, stories } = corpus;
  const periods = choosePeriods(stories.times, options);
  const groups = by === undefined ? undefined : groupsOf(documents, by);
  const [current, previous] = [periods.current, periods.previous].map((days) =>
    range(documents.length).filter((story) => isWithin(days, stories.times[story])),
  );
  const undated = stories.times.filter(Number.isNaN).length;
  const notes =
    undated > 0 ? [`The report leaves out ${counted(undated, "story", "stories")} with no time.`] : [];
  const found = await forecast({ ...corpus, periods, current, previous }, options, (note) =>
    notes.push(note),
  );
  if (!current.some((story) => sharesAt(found.rated, story))) {
    throw new InputError(
      "No story of the period has votes or a forecast. Name the vote columns with --votes, or a model that reads these stories with --model.",
    );
  }
  return buildReport({
    ...found,
    ...{ periods, current, previous, notes },
    by: by ?? null,
    groupings: groupingsOf(documents),
    groupOf: groups && ((story) => groups[story]),
  });
}

/** A report as one self-contained HTML page, for a phone or a printer. */
export async function reportPage(made: Report): Promise<string> {
  return (await import("../report/page.js")).reportAsPage(made);
}

import { counted } from "../../base/reporter.js";
import type { Certainty } from "../../evaluate/certainty.js";
import type { Evaluation } from "../../evaluate/evaluate.js";
import type { GroupScores } from "../../evaluate/groups.js";
import type { Baseline, PipelineEvaluation } from "../../evaluate/pipeline.js";
import { pValue, score } from "../../evaluate/reports/numbers.js";
import { METRIC_NAMES, METRICS } from "../../metrics/scorecard.js";
import { clip, percent, table } from "../terminal.js";

function decimals(...values: number[]): string[] {
  return values.map((value) => score(value).padStart(6));
}

export function certaintyView({ inside, gap }: Certainty): string {
  return (
    `Real shares fell inside their 80% intervals ${percent(inside, 1)} of the time.\n` +
    `By fifths of the rows, confidence was ${(100 * gap).toFixed(1)} points from being right, on average.\n`
  );
}

export function groupsView(groups: readonly GroupScores[]): string {
  const rows = groups.map(({ group, n, acc1, ap, prior }) => [
    clip(group ?? "(none)", 40),
    String(n).padStart(6),
    ...decimals(acc1, prior.acc1, ap, prior.ap),
  ]);
  return table([["group", "  rows", " Acc@1", " prior", "    AP", " prior"], ...rows], { header: true });
}

export function evaluationView(evaluation: Evaluation): string {
  const { n, abstained, labels, perLabel, prior, certainty, groups } = evaluation;
  const scores = METRIC_NAMES.map((name) => [
    METRICS[name].title,
    ...decimals(evaluation[name], prior[name]),
    METRICS[name].isLoss ? "lower is better" : "",
  ]);
  const byLabel = labels.map((label) => {
    const { precision, recall, f1, pearson, support } = perLabel[label];
    return [label, ...decimals(precision, recall, f1, pearson), String(support).padStart(6)];
  });
  return [
    `${evaluation.summary}\n`,
    table([[counted(n, "row"), " model", " prior"], ...scores], { header: true }),
    table([["label", " prec.", "recall", "    F1", "     r", "  rows"], ...byLabel], { header: true }),
    ...(groups ? [groupsView(groups)] : []),
    ...(certainty ? [certaintyView(certainty)] : []),
    ...(abstained > 0
      ? [`The model had nothing to say about ${counted(abstained, "row")}, scored by its prior.\n`]
      : []),
  ].join("\n");
}

function testOf({ accuracy, chiSquared, p }: Baseline): string {
  return `${decimals(accuracy)} (χ² ${chiSquared.toFixed(1)}, p ${pValue(p)})`;
}

export function pipelineView({ n, topic, emotion, both }: PipelineEvaluation): string {
  const sides = [topic, emotion, both];
  const metrics = ["accuracy", "macroF1", "macroPrecision", "macroRecall", "harmonicF1"] as const;
  return table(
    [
      [counted(n, "row"), " topic", " emotion", " both"],
      ...metrics.map((name) => [METRICS[name].title, ...decimals(...sides.map((side) => side[name]))]),
      ["Chance", ...sides.map(({ chance }) => testOf(chance))],
      ["Majority class", ...sides.map(({ majority }) => testOf(majority))],
      ["", ...sides.map(({ majority }) => ` ${majority.label}`)],
    ],
    { header: true },
  );
}

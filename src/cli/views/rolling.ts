import type { CurvePoint, RollingEvaluation } from "../../evaluate/rolling.js";
import type { DistanceBin } from "../../network/histogram.js";
import { bar, percent, table } from "../terminal.js";
import { certaintyView, groupsView } from "./evaluation.js";

const BAR_WIDTH = 30;

function scoreCells({ acc1, ap }: { acc1: number; ap: number }): string[] {
  return [percent(acc1, 1), ap.toFixed(3), bar(ap, BAR_WIDTH)];
}

function curveView(curve: CurvePoint[]): string {
  const rows = curve.map((point) => [percent(point.keep), String(point.stories), ...scoreCells(point)]);
  return table([["kept", "stories", "Acc@1", "AP"], ...rows], { header: true });
}

function histogramView(bins: DistanceBin[]): string {
  const tallest = Math.max(...bins.map(({ pairs }) => pairs));
  const rows = bins.map(({ from, to, pairs }) => [
    `${from.toFixed(3)}–${to.toFixed(3)}`,
    String(pairs),
    bar(pairs / tallest, BAR_WIDTH),
  ]);
  return table([["distance", "pairs"], ...rows], { header: true });
}

export function rollingView(evaluation: RollingEvaluation): string {
  const { n, frozen, prior, curve, distances, groups, certainty } = evaluation;
  const scores = Object.entries({ rolling: evaluation, frozen, prior }).map(([name, scored]) => [
    name,
    ...scoreCells(scored),
  ]);
  return [
    `${evaluation.summary}\n`,
    table([[`${n} rows`, "Acc@1", "AP"], ...scores], { header: true }),
    groups && groupsView(groups),
    certainty && certaintyView(certainty),
    curve && curveView(curve),
    histogramView(distances),
  ]
    .filter(Boolean)
    .join("\n");
}

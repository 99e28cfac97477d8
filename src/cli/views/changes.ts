import { counted } from "../../base/reporter.js";
import type { ChangeReport } from "../../models/growth.js";
import { clip, table } from "../terminal.js";

function stories(count: number): string {
  return counted(count, "story", "stories");
}

function summaryOf(report: ChangeReport): string {
  const { added, updated, removed, dropped, unvoted, unchanged, skipped, refitted } = report;
  const steps = [
    added.length > 0 && `added ${stories(added.length)}${unvoted > 0 ? ` (${unvoted} without votes)` : ""}`,
    updated.length > unchanged && `updated ${stories(updated.length - unchanged)}`,
    removed.length > 0 && `removed ${stories(removed.length)}`,
    dropped.length > 0 && `dropped ${stories(dropped.length)}`,
    refitted && "trained afresh",
  ];
  const done = steps.filter(Boolean).join(", ") || "changed nothing";
  const sentences = [
    `${done[0].toUpperCase()}${done.slice(1)}.`,
    unchanged > 0 && `${stories(unchanged)} ${unchanged === 1 ? "was" : "were"} already up to date.`,
    skipped > 0 && `Skipped ${counted(skipped, "row")}.`,
    `The model now stores ${stories(report.stories)}.`,
  ];
  return `${sentences.filter(Boolean).join(" ")}\n`;
}

export function changeView(report: ChangeReport): string {
  const { dropped, threshold } = report;
  const summary = summaryOf(report);
  if (dropped.length === 0) return summary;
  const rows = dropped.map(({ id, replacedBy, distance, title }) => [
    id,
    replacedBy,
    distance.toFixed(3),
    clip(title, 60),
  ]);
  return `${table([["dropped", "replaced by", `within ${threshold?.toFixed(3)}`, "title"], ...rows], { header: true })}\n${summary}`;
}

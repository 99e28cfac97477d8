/** Lays out text for a terminal. Users' text goes through `clip` or `table`, which disarm control codes. */
import { styleText } from "node:util";
import { requireDependency } from "../base/package.js";
import { printable } from "../corpus/faults.js";

export { percent } from "../base/reporter.js";

const EIGHTHS = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
/** Latin letters, punctuation and bar blocks: one column each. */
const ALL_NARROW = /^[ -~\u00a0-\u02ff\u2010-\u2027\u2190-\u2193\u2580-\u258f]*$/;

export function screenWidth(): number {
  return process.stdout.columns || 100;
}

export function styled(style: "bold" | "dim" | "cyan", text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

function widthOf(text: string): number {
  // string-width loads Unicode tables that cost more than a whole English forecast.
  return ALL_NARROW.test(text) ? text.length : requireDependency("string-width").default(text);
}

/** The text on one line, cut with an ellipsis if it is wider than `width` columns. */
export function clip(text: string, width: number): string {
  const line = printable(text.slice(0, 8 * width));
  if (text.length <= 8 * width && widthOf(line) <= width) return line;
  if (line.length >= width && ALL_NARROW.test(line)) return `${line.slice(0, width - 1)}…`;
  const characters = [...line];
  let kept = 0;
  for (let used = 1; kept < characters.length; kept++) {
    used += widthOf(characters[kept]);
    if (used > width) break;
  }
  return `${characters.slice(0, kept).join("")}…`;
}

/** The text in exactly `width` columns. */
export function inColumns(text: string, width: number): string {
  const clipped = clip(text, width);
  return clipped + " ".repeat(Math.max(0, width - widthOf(clipped)));
}

/** A share as a bar in exactly `width` columns. */
export function bar(share: number, width: number): string {
  const eighths = Math.round(Math.min(1, Math.max(0, share)) * width * 8);
  return ("█".repeat(eighths >> 3) + EIGHTHS[eighths & 7]).padEnd(width);
}

/** Aligned columns, with the first row in bold if it is a `header`. */
export function table(rows: readonly (readonly string[])[], { header = false, indent = "" } = {}): string {
  const cells = rows.map((row) => row.map(printable));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
  }
  const lines = cells.map((row) =>
    (indent + row.map((cell, column) => inColumns(cell, widths[column])).join("  ")).trimEnd(),
  );
  return lines.map((line, row) => `${header && row === 0 ? styled("bold", line) : line}\n`).join("");
}

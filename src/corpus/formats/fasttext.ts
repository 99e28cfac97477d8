/** fastText's training files: a text to a line, with words such as `__label__joy` before or after it. */
import type { Lines } from "../source.js";
import { rowsOfLines } from "./plain.js";
import type { Row } from "./rows.js";

const LABEL = /(?<=^|\s)__label__(\S+)\s*/g;

/** Most of the first lines have a label, and no separator is stuck to it as in a table. */
export function looksLikeFastText(start: string): boolean {
  const lines = start.split(/[\r\n]+/, 20).filter((line) => line.trim() !== "");
  const labelled = lines.filter((line) => /^__label__[^\s,;"]+(\s|$)|\s__label__[^\s,;"]+\s*$/.test(line));
  return (
    2 * labelled.length > lines.length && !/^[\w ]+(\t[\w ]+)+$/.test(lines[0].replace("__label__", "#"))
  );
}

export function fastTextRows(batches: AsyncIterable<Lines>): AsyncGenerator<Row[]> {
  return rowsOfLines(batches, (line, place, rows) => {
    const labels = Array.from(line.matchAll(LABEL), ([, label]) => label);
    // fastText's own data sets put a comma between the label and the text.
    const text = line.replace(LABEL, "").trim().replace(/^, /, "");
    rows.push({ place, values: labels.length > 1 ? { text, labels } : { text, label: labels[0] } });
  });
}

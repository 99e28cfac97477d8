/** How CSV is written, by the library and by the explorer. It imports nothing at run time. */
import type { UnparseConfig } from "papaparse";

/** What a spreadsheet would run. Papa's own pattern misses a cell of several lines. */
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r]/;

export const CSV_STYLE: UnparseConfig = { escapeFormulae: FORMULA, newline: "\n" };

import Papa from "papaparse";
import { CSV_STYLE } from "../../src/base/csv-style.js";

export function csvFile(rows: (string | number)[][]): Blob {
  // Without the byte order mark, Excel reads UTF-8 as the system's code page.
  return new Blob([`\ufeff${Papa.unparse(rows, CSV_STYLE)}\n`], { type: "text/csv" });
}

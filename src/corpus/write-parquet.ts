import { fileWriter, parquetWriteRows } from "hyparquet-writer";
import type { Cell } from "../base/csv.js";
import { PARQUET_FILE } from "../base/file-kinds.js";
import { writeOutput } from "../base/output-file.js";
import type { Source } from "../compute/task.js";

/** Types are declared, since a column that is empty in the first rows would not show its own. */
export interface ParquetColumn {
  name: string;
  type: "STRING" | "DOUBLE";
}

/** One group is in memory at a time. */
const GROUP_ROWS = 10_000;

function typed(cell: Cell, { type }: ParquetColumn): string | number | null {
  if (cell === undefined || cell === null) return null;
  if (type === "STRING") return String(cell);
  return cell === "" ? null : Number(cell);
}

/** Streams batches of rows, each a cell for every column, to a file. A failure leaves the earlier file. */
export function writeParquet(
  path: string,
  columns: ParquetColumn[],
  batches: Source<Cell[][]>,
): Promise<void> {
  async function* rows(): AsyncGenerator<Record<string, unknown>> {
    for await (const batch of batches) {
      for (const cells of batch) {
        yield Object.fromEntries(columns.map((column, index) => [column.name, typed(cells[index], column)]));
      }
    }
  }
  return writeOutput(path, PARQUET_FILE, (draft) =>
    parquetWriteRows({ writer: fileWriter(draft), rows: rows(), columns, rowGroupSize: GROUP_ROWS }),
  );
}

import type { Reporter } from "../base/reporter.js";

/** How to read a corpus. Columns are found by their names unless named here; `"none"` names no column. */
export interface ReadOptions {
  /** The column that holds the text, or several to join. */
  text?: string | string[];
  title?: string;
  /** The columns that count votes, one for each label. */
  votes?: string[];
  label?: string;
  id?: string;
  time?: string;
  author?: string;
  /** The column that names the page, outlet or channel. */
  audience?: string;
  link?: string;
  /** Columns to carry unchanged in each document's `columns`. They are still free to be its text, author or votes. */
  keep?: string[] | "all";
  /** The path to the rows in a JSON envelope, such as `data.children`. `*` stands for every item or key. */
  rows?: string;
  /** The sheet of a workbook, when several hold texts. */
  sheet?: string;
  /** `false` when a table's first row is data. Its columns are then called `column 1`, `column 2` and so on. */
  header?: boolean;
  /** How to read 03/04/2024, when no date in the file settles it. */
  dateOrder?: "dmy" | "mdy";
  /** How to read 1.234 and 1,234, when no number in the file settles it. */
  decimalMark?: "." | ",";
  /** @default "utf-8" */
  encoding?: string;
  /**
   * `false` when only the texts matter: votes and labels are not read, and an unclear date is left out.
   * `true` also refuses a platform's export that has nothing to learn from. By default it is read for its texts.
   */
  supervised?: boolean;
  /** Refuse dates whose day and month are in doubt even when `supervised` is `false`. */
  strictDates?: boolean;
  /** Hears which columns were chosen. */
  reporter?: Reporter;
}

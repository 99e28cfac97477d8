/** The kinds of file that moodcast writes. Each is known by its content, since a name can be anything. */

export interface FileKind {
  /** Completes "this is not …". */
  name: string;
  /** Tested on the file's first bytes, unpacked if gzipped and read as Latin-1. */
  start: RegExp;
}

/** SQLite's header, with "MOOD" as the application id. */
export const MODEL_FILE: FileKind = { name: "a moodcast model", start: /^SQLite format 3\0.{52}MOOD/s };
export const HTML_FILE: FileKind = { name: "an HTML page", start: /^\s*<(!doctype html|html)\b/i };
export const GEXF_FILE: FileKind = { name: "a GEXF file", start: /^(<\?xml[^>]*>)?\s*<gexf\b/ };
export const VECTORS_FILE: FileKind = { name: "a word2vec file", start: /^\d+ \d+ ?\r?\n/ };
export const JSON_LINES_FILE: FileKind = { name: "a JSON Lines file", start: /^(\xef\xbb\xbf)?\s*(\{|$)/ };
export const PARQUET_FILE: FileKind = { name: "a Parquet file", start: /^PAR1/ };
/** Either kind that `feed` collects in. Which of the two it must be is checked when it is opened. */
export const ARCHIVE_FILE: FileKind = {
  name: JSON_LINES_FILE.name,
  start: new RegExp(`${JSON_LINES_FILE.start.source}|${PARQUET_FILE.start.source}`),
};

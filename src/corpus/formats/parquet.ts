/** Parquet, as pandas, Polars and Hugging Face's data sets write it. A file is read one row group at a time. */
import { statSync } from "node:fs";
import { arrayBuffer } from "node:stream/consumers";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { decompress } from "fzstd";
import {
  type AsyncBuffer,
  asyncBufferFromFile,
  type Compressors,
  type FileMetaData,
  parquetMetadataAsync,
  parquetReadObjects,
  type RowGroup,
} from "hyparquet";
import { InputError, messageOf } from "../../base/errors.js";
import { childOf, valueAt } from "../columns/path.js";
import { listed } from "../faults.js";
import { LARGEST_UPLOAD, nameOf, type Source } from "../source.js";
import { isRecord } from "../validate.js";
import { BATCH_ROWS, type Row } from "./rows.js";

const LARGEST_ROW_GROUP = 1_000_000_000;
const BYTES_PER_VALUE = 8;

const compressors: Compressors = {
  GZIP: (bytes, maxOutputLength) => gunzipSync(bytes, { maxOutputLength }),
  BROTLI: (bytes, maxOutputLength) => brotliDecompressSync(bytes, { maxOutputLength }),
  ZSTD: (bytes, length) => decompress(bytes, new Uint8Array(length)),
};

/** The table of contents is at the end, so what cannot be sought in is held whole. */
async function openFile(chunks: AsyncIterable<Uint8Array>, source: Source): Promise<AsyncBuffer> {
  const isSeekable = typeof source === "string" && /\.parquet$/i.test(source) && statSync(source).isFile();
  return isSeekable ? asyncBufferFromFile(source) : arrayBuffer(chunks);
}

/** The value as JSON would have it. pandas writes NaN for a missing number. */
function jsonValue(value: unknown): unknown {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value === undefined || Number.isNaN(value) || ArrayBuffer.isView(value)) return null;
  if (value instanceof Date) return value.toJSON()?.replace(".000Z", "Z") ?? null;
  if (Array.isArray(value)) return value.map(jsonValue);
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, jsonValue(inner)]));
}

/** Hugging Face stores a label as a number, and each column's names for them in the file's metadata. */
function classNames({ key_value_metadata: entries }: FileMetaData): [column: string, names: unknown[]][] {
  const json = entries?.find(({ key }) => key === "huggingface")?.value;
  const features = valueAt(JSON.parse(json ?? "{}"), "info.features");
  return Object.entries(isRecord(features) ? features : {}).flatMap(([column, feature]) => {
    const names = childOf(childOf(feature, "feature") ?? childOf(feature, "0") ?? feature, "names");
    return Array.isArray(names) ? [[column, names]] : [];
  });
}

/** The rows of a test set have the class -1, which gets no name. */
function className(value: unknown, names: unknown[]): unknown {
  return Array.isArray(value) ? value.map((item) => className(item, names)) : childOf(names, String(value));
}

function unpackedSize({ total_byte_size: bytes, num_rows: rows, columns }: RowGroup): number {
  return Number(bytes) + Number(rows) * columns.length * BYTES_PER_VALUE;
}

function checkSize({ row_groups: groups }: FileMetaData, source: Source): void {
  const sizes = groups.map(unpackedSize);
  if (typeof source !== "string" && sizes.reduce((sum, size) => sum + size, 0) > LARGEST_UPLOAD) {
    throw new InputError(`${source.name}: unpacks to more than the limit of 100 MB. Send it in parts.`);
  }
  if (sizes.some((size) => size > LARGEST_ROW_GROUP)) {
    throw new InputError(`${nameOf(source)}: a row group is past the limit of 1 GB. Write smaller ones.`);
  }
}

export async function* parquetRows(chunks: AsyncIterable<Uint8Array>, source: Source): AsyncGenerator<Row[]> {
  try {
    const file = await openFile(chunks, source);
    const metadata = await parquetMetadataAsync(file);
    checkSize(metadata, source);
    const classes = classNames(metadata);
    let place = 0;
    for (const { num_rows: count } of metadata.row_groups) {
      const span = { rowStart: place, rowEnd: place + Number(count) };
      const objects = await parquetReadObjects({ file, metadata, compressors, ...span });
      for (let start = 0; start < objects.length; start += BATCH_ROWS) {
        yield objects.slice(start, start + BATCH_ROWS).map((object) => {
          const values = jsonValue(object) as Record<string, unknown>;
          for (const [column, names] of classes) values[column] = className(values[column], names);
          return { place: ++place, values };
        });
      }
    }
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw new InputError(
      `${nameOf(source)}: not read as Parquet (${listed([messageOf(cause)], 80)}). ` +
        "Get a whole copy, compressed with Snappy, Zstandard, gzip or Brotli.",
      { cause },
    );
  }
}

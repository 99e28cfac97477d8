/** As encode.py, with the 8-bit export in transformers.js: `transformers-js.ts PACKAGES_FOLDER TEXTS.jsonl VECTORS`. */
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { chunks, range, rowOf } from "../../src/compute/arrays.js";

type Extract = (texts: string[], options: object) => Promise<{ data: Float32Array }>;

const BATCH = 32;
const DIMENSIONS = 384;

const [packages, textsFile, vectorsFile] = process.argv.slice(2);
const { pipeline } = createRequire(join(packages, "package.json"))("@huggingface/transformers");
const extract: Extract = await pipeline("feature-extraction", "Xenova/all-MiniLM-L6-v2", {
  dtype: "q8",
  session_options: { intraOpNumThreads: 1 },
});
const lines = readFileSync(textsFile, "utf8").trim().split("\n");
const texts: string[] = lines.map((line) => JSON.parse(line).text);
const order = range(texts.length).sort((a, b) => texts[a].length - texts[b].length);
const vectors = new Float32Array(texts.length * DIMENSIONS);
const before = process.cpuUsage();
for (const rows of chunks(order, BATCH)) {
  const { data } = await extract(
    rows.map((row) => texts[row]),
    { pooling: "mean", normalize: true },
  );
  for (const [at, row] of rows.entries()) vectors.set(rowOf(data, at, DIMENSIONS), row * DIMENSIONS);
}
const { user, system } = process.cpuUsage(before);
console.log((user + system) / 1e6);
writeFileSync(vectorsFile, vectors);

/** The rows that the recipe wrote, with the page and time of those that are Facebook posts. */
import { join } from "node:path";
import { silentReporter } from "../../src/base/reporter.js";
import { type Document, fullText } from "../../src/corpus/document.js";
import { readCorpus } from "../../src/corpus/read.js";
import { audienceKey } from "../../src/models/audiences.js";
import { fingerprintOf } from "../../src/text/fingerprints.js";

export interface Folders {
  data: string;
  work: string;
}

const VOTED_POSTS = ["facebook-2016/train.jsonl", "facebook-2017/train.jsonl.gz"];
/** A built-in knows the pages that have this many posts. */
const LARGE_PAGE = 250;

function read(folder: string, file: string): Promise<Document[]> {
  return readCorpus(join(folder, file), { reporter: silentReporter });
}

export async function readRows({ data, work }: Folders, name: string): Promise<Document[]> {
  const rows = await read(work, `rows/${name}.jsonl`);
  if (!name.startsWith("reactions-en")) return rows;
  const posts = (await Promise.all(VOTED_POSTS.map((file) => read(data, file)))).flat();
  const byText = new Map(posts.map((post) => [fingerprintOf(fullText(post)), post]));
  const joined = rows.map((row) => {
    const { time, audience } = byText.get(fingerprintOf(fullText(row))) ?? {};
    return { ...row, time, audience };
  });
  if (!name.endsWith("-fast")) return joined;
  const sizes = new Map<string, number>();
  for (const row of joined) sizes.set(audienceKey(row), (sizes.get(audienceKey(row)) ?? 0) + 1);
  return joined.map((row) =>
    (sizes.get(audienceKey(row)) ?? 0) >= LARGE_PAGE ? row : { ...row, audience: undefined },
  );
}

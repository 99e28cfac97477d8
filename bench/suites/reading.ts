/** Peak memory of reading one JSON envelope as it grows tenfold. */
import { appendFileSync, rmSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { packagePath } from "../../src/base/package.js";
import { type Bench, type Figure, seconds } from "../harness.js";

const MEGABYTES = [100, 1000];
const POST = JSON.stringify({
  id: "8_5",
  created_time: "2025-03-04T09:30:00+0000",
  message: "Ferry fares rise again, and the harbour council says that tolls will follow. ".repeat(4),
  sad: { data: [], summary: { total_count: 4 } },
  angry: { data: [], summary: { total_count: 50 } },
});
const READ = `
  const { streamDocuments } = await import(${JSON.stringify(pathToFileURL(packagePath("dist", "index.js")))});
  let rows = 0;
  for await (const batch of streamDocuments(process.argv[1])) rows += batch.length;
  console.log(rows);`;

export function run(bench: Bench): Figure[] {
  const megabyte = `${POST},`.repeat(Math.ceil(1e6 / (POST.length + 1)));
  return MEGABYTES.map((size) => {
    const path = bench.scratch("envelope.json");
    writeFileSync(path, '{"data":[');
    for (let written = 0; written < size; written++) appendFileSync(path, megabyte);
    appendFileSync(path, `${POST}],"paging":{}}`);
    const timing = bench.time([process.execPath, "--input-type=module", "-e", READ, path]);
    rmSync(path);
    return {
      what: `a Graph API envelope of ${size} MB, ${timing.stdout.trim()} posts`,
      moodcast: `${seconds(timing.cpuSeconds)} of CPU, ${Math.round(timing.peakMegabytes)} MB`,
    };
  });
}

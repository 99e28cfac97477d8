/** `npm run bench -- [--data FOLDER] [SUITE…]`: moodcast beside its peers, as Markdown tables. */
import { existsSync, readdirSync } from "node:fs";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { packagePath } from "../src/base/package.js";
import { Bench, type Figure, type Suite } from "./harness.js";
import { installPeers } from "./installation.js";

function tableOf(figures: Figure[]): string {
  const rows = figures.map(
    ({ what, moodcast, peer = "", ratio }) =>
      `| ${what} | ${moodcast} | ${peer} | ${ratio ? `${ratio.toFixed(ratio < 10 ? 2 : 0)}×` : ""} |`,
  );
  return ["| what | moodcast | peer | ratio |", "| --- | --- | --- | --- |", ...rows].join("\n");
}

const { values, positionals } = parseArgs({
  options: { data: { type: "string", default: process.env.MOODCAST_DATA ?? "../shared/data" } },
  allowPositionals: true,
});
const suites: string[] = readdirSync(packagePath("bench", "suites")).map((file) => basename(file, ".ts"));

if (!existsSync(values.data) || !positionals.every((name) => suites.includes(name))) {
  console.error(`Usage: npm run bench -- --data FOLDER [${suites.join("|")}]…`);
  process.exit(2);
}

installPeers();
const bench = new Bench(resolve(values.data));
for (const name of positionals.length > 0 ? positionals : suites) {
  const { run }: { run: Suite } = await import(`./suites/${name}.ts`);
  console.log(`\n## ${name}\n\n${tableOf(await run(bench))}`);
}

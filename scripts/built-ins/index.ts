/** `npm run build:models -- --data FOLDER [NAME…]`: trains the built-ins, and writes each with its card. */
import { existsSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { Model } from "../../src/api/model.js";
import { packagePath } from "../../src/base/package.js";
import { type BuiltInName, builtInPath, isBuiltIn } from "../../src/inference/built-ins.js";
import { cardOf } from "./card.js";
import { EMOTIONS } from "./emotions.js";
import { REACTIONS } from "./reactions.js";
import { Sources } from "./sources.js";
import { TOPICS } from "./topics.js";
import type { BuiltIn } from "./workshop.js";

/** In the order of building: the later ones learn from the files of the earlier. */
const BUILT_INS: Record<BuiltInName, BuiltIn> = { ...EMOTIONS, ...TOPICS, ...REACTIONS };

const { values, positionals } = parseArgs({
  options: { data: { type: "string", default: process.env.MOODCAST_DATA ?? "../shared/data" } },
  allowPositionals: true,
});
const names = Object.keys(BUILT_INS).filter(isBuiltIn);
if (!existsSync(values.data) || !positionals.every(isBuiltIn)) {
  console.error(`Usage: npm run build:models -- --data FOLDER [${names.join("|")}]…`);
  process.exit(2);
}

const sources = new Sources(values.data);
for (const name of names.filter((name) => positionals.length === 0 || positionals.includes(name))) {
  const builtIn = BUILT_INS[name];
  const model = new Model(await builtIn.build(sources));
  await model.save(builtInPath(name));
  writeFileSync(
    packagePath("models", `${name}.md`),
    await cardOf(name, builtIn, model, await builtIn.exams(sources)),
  );
  console.log(`Wrote ${name} and its card.`);
}

/** The second half of `recipes/build`: from the encoders and the rows in its work folder, the built-ins and their cards. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { packagePath } from "../../src/base/package.js";
import { CATALOGUE_PATH, type Catalogue } from "../../src/inference/built-ins.js";
import { TASKS } from "../../src/inference/languages.js";
import { fingerprintsOf } from "../../src/text/fingerprints.js";
import { encoderPath, SHIPPED_ENCODERS } from "../../src/vectors/encoder/fine-tuned.js";
import { BLENDS, buildBlend } from "./blends.js";
import { cardOf } from "./card.js";
import { buildWordModel, WORD_MODELS } from "./word-models.js";

const { values, positionals } = parseArgs({
  options: { data: { type: "string" }, work: { type: "string" } },
  allowPositionals: true,
});
const [step, ...only] = positionals;
const { data, work } = values;
const chosen = <Name extends string>(names: readonly Name[]): Name[] =>
  names.filter((name) => only.length === 0 || only.includes(name));

function changeCatalogue(change: (catalogue: Catalogue) => void): void {
  const catalogue: Catalogue = JSON.parse(readFileSync(CATALOGUE_PATH, "utf8"));
  change(catalogue);
  const rounded = (_: string, value: unknown): unknown =>
    typeof value === "number" ? Number(value.toFixed(6)) : value;
  writeFileSync(CATALOGUE_PATH, `${JSON.stringify(catalogue, rounded, 1)}\n`);
}

// Each step is a process of its own, as the library reads the catalogue once.
if (step === "words" && data && work) {
  for (const name of chosen(WORD_MODELS)) await buildWordModel(name, { data, work });
  changeCatalogue((catalogue) => Object.assign(catalogue, { wordModels: WORD_MODELS }));
} else if (step === "blends" && data && work) {
  for (const encoder of SHIPPED_ENCODERS) {
    const texts: string[] = JSON.parse(readFileSync(join(work, `${encoder}-texts.json`), "utf8"));
    writeFileSync(encoderPath(`${encoder}.learned`), fingerprintsOf(texts));
  }
  for (const name of chosen(Object.keys(BLENDS))) {
    const blend = await buildBlend(name, { data, work });
    changeCatalogue(({ blends }) => Object.assign(blends, { [name]: blend }));
  }
} else if (step === "cards" && data) {
  for (const task of chosen(TASKS))
    writeFileSync(packagePath("models", `${task}.md`), await cardOf(task, data));
} else {
  console.error(
    "Usage: tsx scripts/built-ins/index.ts words|blends|cards [NAME…] --data FOLDER --work FOLDER",
  );
  process.exit(2);
}

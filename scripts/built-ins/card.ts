/** A task's card: what its built-ins are, their measured scores, and where they mislead. */
import { load } from "../../src/api/load.js";
import { silentReporter } from "../../src/base/reporter.js";
import { mean } from "../../src/compute/arrays.js";
import type { Assessment } from "../../src/evaluate/assessment.js";
import { type BuiltInTask, languagesFor } from "../../src/inference/languages.js";
import { nameOfLanguage } from "../../src/text/language.js";
import { DESCRIPTIONS } from "./descriptions.js";
import { type TestSet, testSetsFor } from "./test-sets.js";

/** Over the labels that the rows have, since a source left out may lack some. */
function macroF1({ perLabel }: Assessment): number {
  return mean(Object.values(perLabel).flatMap(({ f1, support }) => (support > 0 ? [f1] : [])));
}

async function scoreLines(task: BuiltInTask, { title, language, rows, tiers }: TestSet): Promise<string[]> {
  const lines: string[] = [];
  for (const name of tiers.map((suffix) => `${task}-${language}${suffix}`)) {
    const scores = await (await load(name)).evaluate(rows, { reporter: silentReporter });
    const cells = [scores.acc1, scores.ap, macroF1(scores), scores.prior.acc1].map((score) =>
      score.toFixed(3),
    );
    lines.push(`| ${lines.length === 0 ? title : ""} | \`${name}\` | ${scores.n} | ${cells.join(" | ")} |`);
    console.log(lines.at(-1));
  }
  return lines;
}

export async function cardOf(task: BuiltInTask, dataFolder: string): Promise<string> {
  const { purpose, training, credits, cautions } = DESCRIPTIONS[task];
  const sets = await testSetsFor(task, dataFolder);
  const scores: string[] = [];
  for (const set of sets) scores.push(...(await scoreLines(task, set)));
  const named = (isScored: boolean): string =>
    languagesFor(task)
      .filter((language) => sets.some((set) => set.language === language) === isScored)
      .map(nameOfLanguage)
      .join(", ");
  const list = (items: string[]): string => items.map((item) => `- ${item}`).join("\n");
  return `# ${task}

${purpose}

## Training

${training} [The recipe](../recipes/README.md) writes the weights and this card. They hold no text.

${list(credits)}

## Scores

The files that ship were scored on these languages: ${named(true)}.
**These were not scored on real votes or labels: ${named(false)}.** For them, the only check is the model-labelled behaviour test.

[Acc@1, AP and macro-F1](../docs/evaluation.md#metrics) are over rows that the models never learned from. The last column is the Acc@1 of
always answering with the model's prior.

| rows | built-in | n | Acc@1 | AP | macro-F1 | prior |
| --- | --- | --- | --- | --- | --- | --- |
${scores.join("\n")}

## Where it misleads

${list(cautions)}
`;
}

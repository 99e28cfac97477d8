/** A model that doubles in ten adds, beside one trained afresh on the same stories. */
import { silentReporter as reporter } from "../../src/base/reporter.js";
import { chunks } from "../../src/compute/arrays.js";
import { type Model, readCorpus, train } from "../../src/index.js";
import type { Bench, Figure } from "../harness.js";

const [FIRST_POSTS, WEEKS] = [2500, 10];

export async function run(bench: Bench): Promise<Figure[]> {
  const [all, test] = await Promise.all(
    ["train", "test"].map((part) => readCorpus(bench.data(`facebook-2016/${part}.jsonl`), { reporter })),
  );
  const posts = all.slice(-2 * FIRST_POSTS);
  const figures: Figure[] = [];
  const scoreOf = async (model: Model): Promise<string> =>
    (await model.evaluate(test, { reporter })).ap.toFixed(4);
  for (const fast of [true, false]) {
    const afresh = await scoreOf(await train(posts, { fast, reporter }));
    for (const refit of [undefined, false]) {
      const model = await train(posts.slice(0, FIRST_POSTS), { fast, reporter });
      for (const week of chunks(posts.slice(FIRST_POSTS), FIRST_POSTS / WEEKS))
        await model.add(week, { refit, reporter });
      figures.push({
        what: `AP after ten adds${refit === false ? " with --no-refit" : ""}${fast ? ", --fast" : ""}, against training afresh`,
        moodcast: await scoreOf(model),
        peer: afresh,
      });
    }
  }
  return figures;
}

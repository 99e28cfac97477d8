/** A small model of one page beside the built-in. Only a trial built-in, from `recipes/build … --trial`, never met these pages. */
import { silentReporter as reporter } from "../../src/base/reporter.js";
import { mean } from "../../src/compute/arrays.js";
import { load, readCorpus, train } from "../../src/index.js";
import type { Bench, Figure } from "../harness.js";

/** As in recipes/finetune/public_data.py. */
const TRIAL_PAGES =
  "12news azcentral globalnews nj.com sydneymorningherald thedailybeast theeconomist theoregonian timesnow washingtonexaminer";
const FIRST_POSTS = 500;

export async function run(bench: Bench): Promise<Figure[]> {
  const files = ["train.jsonl.gz", "test.jsonl.gz"].map((file) => bench.data(`facebook-2017/${file}`));
  const posts = (await readCorpus(files, { reporter })).sort((a, b) =>
    `${a.time}`.localeCompare(`${b.time}`),
  );
  const builtIn = await load("reactions-en");
  const figures: Figure[] = [];
  const gains: number[][] = [];
  const cell = ({ acc1, ap }: { acc1: number; ap: number }): string =>
    `${(100 * acc1).toFixed(1)} / ${ap.toFixed(3)}`;
  for (const page of TRIAL_PAGES.split(" ")) {
    const own = posts.filter(({ audience }) => audience === page);
    const [first, rest] = [own.slice(0, FIRST_POSTS), own.slice(FIRST_POSTS)];
    const ours = await (await train(first, { reporter })).evaluate(rest, { reporter });
    const theirs = await builtIn.evaluate(rest, { reporter });
    figures.push({
      what: `${page}, ${ours.n} later posts, Acc@1 / AP`,
      moodcast: cell(ours),
      peer: cell(theirs),
    });
    gains.push([ours.acc1 - theirs.acc1, ours.ap - theirs.ap]);
  }
  const [acc1, ap] = [0, 1].map((score) => mean(gains.map((gain) => gain[score])));
  return [...figures, { what: "the mean gain", moodcast: cell({ acc1, ap }) }];
}

/** The default method's scores on each public test set, with `--fast` and without. */
import { percent, silentReporter as reporter } from "../../src/base/reporter.js";
import { mean } from "../../src/compute/arrays.js";
import { compare, type Document, type MethodResult, readCorpus } from "../../src/index.js";
import type { Bench, Figure } from "../harness.js";

interface Contest {
  what: string;
  train: string;
  test: string;
  show(result: MethodResult): string;
  /** Too large to encode in a benchmark. */
  isFastOnly?: boolean;
}

function agreement({ acc1, ap, intervals }: MethodResult): string {
  const [hits, correlation] = [
    intervals.acc1.map((bound) => (100 * bound).toFixed(1)),
    intervals.ap.map((bound) => bound.toFixed(3)),
  ].map((bounds) => bounds.join("–"));
  return `${(100 * acc1).toFixed(1)} (${hits}) / ${ap.toFixed(3)} (${correlation})`;
}

function calibrationGap({ calibration }: MethodResult): string {
  return mean(calibration.map(({ predicted, actual }) => Math.abs(predicted - actual))).toFixed(3);
}

const CONTESTS: Contest[] = [
  {
    what: "Sina February → March, Acc@1 / AP with 95% intervals",
    train: "sina-2012/february.jsonl",
    test: "sina-2012/march.jsonl",
    show: agreement,
  },
  {
    what: "Facebook, the same, and the mean calibration gap over tenths of the scale",
    train: "facebook-2016/train.jsonl",
    test: "facebook-2016/test.jsonl",
    show: (result) => `${agreement(result)}, ${calibrationGap(result)}`,
  },
  {
    what: "SemEval-2007 from its 250 trial rows, mean Pearson per emotion",
    train: "semeval-2007/affectivetext_trial.xml",
    test: "semeval-2007/affectivetext_test.xml",
    show: ({ perLabel }) => mean(Object.values(perLabel).map(({ pearson }) => pearson)).toFixed(3),
  },
  {
    what: "GoEmotions, multi-label macro-F1",
    train: "goemotions/train.jsonl",
    test: "goemotions/test.jsonl",
    show: ({ macroF1 }) => macroF1.toFixed(3),
  },
  {
    what: "TweetEval emotion, macro-F1",
    train: "tweeteval-emotion/train.jsonl",
    test: "tweeteval-emotion/test.jsonl",
    show: ({ macroF1 }) => macroF1.toFixed(3),
  },
  {
    what: "Reddit topics, accuracy",
    train: "reddit-topics/train.jsonl.gz",
    test: "reddit-topics/test.jsonl.gz",
    show: ({ accuracy }) => percent(accuracy, 2),
    isFastOnly: true,
  },
];

export async function run(bench: Bench): Promise<Figure[]> {
  const read = (path: string): Promise<Document[]> => readCorpus(bench.data(path), { reporter });
  const figures: Figure[] = [];
  for (const fast of [true, false]) {
    for (const { what, train, test, show, isFastOnly } of CONTESTS) {
      if (!fast && isFastOnly) continue;
      const { methods } = await compare(await read(train), {
        test: await read(test),
        methods: ["auto"],
        fast,
        reporter,
      });
      for (const result of methods.filter(({ method }) => method === "auto"))
        figures.push({ what: fast ? `${what}, \`--fast\`` : what, moodcast: show(result) });
      // The suite is long, so each figure is shown as it comes.
      console.error(figures.at(-1));
    }
  }
  return figures;
}

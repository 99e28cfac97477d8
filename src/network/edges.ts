/** The opinion network's edges: the pairs of stories that are closer than a threshold. */
import { InputError } from "../base/errors.js";
import { counted, type Reporter } from "../base/reporter.js";
import { quantile, range } from "../compute/arrays.js";
import { Random } from "../compute/random.js";
import type { Runner } from "../compute/task.js";
import { findStoredNeighbours, type Neighbour, type StoryCorpus } from "./neighbours.js";

/** Two stories' places, the earlier first, and their distance. */
export type Edge = [number, number, number];

export interface Network {
  threshold: number;
  edges: Edge[];
}

export interface EdgeRule {
  /** Join the stories closer than this. @default chosen from the data */
  threshold?: number;
  /** Choose the threshold so that this share of the stories has an edge. @default chosen from the data */
  quantile?: number;
}

const STORIES_SAMPLED = 300;
/** By default, half of the stories have this many edges or more: enough to hold an event together. */
const TYPICAL_DEGREE = 2;
/** How many copies of a story the choice of a threshold can see past. */
const COPIES_SKIPPED = 10;
/** Keeps time and memory linear where a threshold is too wide or a text is posted over and over. */
const MOST_EDGES_BACK = 200;
/** The graph takes some 400 bytes an edge, so in a very large model each story keeps fewer. */
const MOST_EDGES = 4_000_000;
/** From here on an exact search of every story takes many minutes. */
const MANY_STORIES = 30_000;
/** Distances are compared with `<`, and a quantile may fall exactly on one. */
const JUST_ABOVE = 1e-6;

async function chooseThreshold(
  corpus: StoryCorpus,
  share: number | undefined,
  runner: Runner,
  reporter: Reporter,
): Promise<number> {
  const count = share === undefined ? TYPICAL_DEGREE : 1;
  const sample = new Random(0).shuffle(range(corpus.stories.ids.length)).slice(0, STORIES_SAMPLED);
  const lists = await findStoredNeighbours(
    corpus,
    sample.map((story) => ({ story, count: count + COPIES_SKIPPED })),
    runner,
    reporter,
  );
  // A copy says nothing of how near two stories are. A quantile is a promise about edges, so there it counts.
  const distanceIn = (list: Neighbour[]): number | undefined =>
    list
      .filter(({ distance }) => share !== undefined || distance > JUST_ABOVE)
      .slice(0, count)
      .at(-1)?.distance;
  const distances = Float64Array.from(lists.flatMap((list) => distanceIn(list) ?? [])).sort();
  return (distances.length > 0 ? quantile(distances, share ?? 0.5) : 0) + JUST_ABOVE;
}

function checkRule({ threshold, quantile: share }: EdgeRule): void {
  if (threshold !== undefined && share !== undefined)
    throw new InputError("Give --threshold or --quantile, not both.");
  if (threshold !== undefined && !(threshold >= 0))
    throw new InputError(`--threshold must be a distance of 0 or more, not ${threshold}.`);
  if (share !== undefined && !(share >= 0 && share <= 1))
    throw new InputError(`--quantile must be from 0 to 1, not ${share}.`);
}

/** Each story searches the ones before it, and the bounds rule out nearly all of them unsolved. */
export async function findEdges(
  corpus: StoryCorpus,
  rule: EdgeRule,
  runner: Runner,
  reporter: Reporter,
): Promise<Network> {
  checkRule(rule);
  const { length } = corpus.stories.ids;
  if (length > MANY_STORIES && !corpus.info.settings.candidates) {
    reporter.note(
      `Comparing all of ${counted(length, "story", "stories")} is slow. --set candidates=200 is far quicker.`,
    );
  }
  const count = Math.min(MOST_EDGES_BACK, Math.floor(MOST_EDGES / length));
  const threshold = rule.threshold ?? (await chooseThreshold(corpus, rule.quantile, runner, reporter));
  const queries = corpus.stories.ids.map((_, story) => ({
    story,
    count,
    below: story,
    radius: threshold,
  }));
  const lists = await findStoredNeighbours(corpus, queries, runner, reporter);
  const crowded = lists.filter((list) => list.length === count).length;
  if (crowded > 0) {
    reporter.warn(
      `${counted(crowded, "story", "stories")} kept only the nearest ${count} edges to earlier ones. A lower --threshold keeps all.`,
    );
  }
  return {
    threshold,
    edges: lists.flatMap((list, later) => list.map(({ story, distance }): Edge => [story, later, distance])),
  };
}

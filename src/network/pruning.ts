import { counted, type Reporter } from "../base/reporter.js";
import { range } from "../compute/arrays.js";
import type { Runner } from "../compute/task.js";
import type { StoryCorpus } from "./neighbours.js";
import { type Pruning, Succession, type VotedCorpus } from "./replacement.js";
import { inTimeOrder, type Stories, selectStories } from "./stories.js";

export interface PruningRule {
  /** A new story replaces its nearest older one, if that is closer than this. */
  replaceWithin?: number;
  /** Keep at most this many stories, by finding the threshold that does so. */
  maxSize?: number;
}

/** Which stories give way under the rule, where those from `firstNew` on have just joined. */
export async function planPruning(
  corpus: StoryCorpus & { stories: Stories },
  firstNew: number,
  { replaceWithin, maxSize = Number.POSITIVE_INFINITY }: PruningRule,
  runner: Runner,
  reporter: Reporter,
): Promise<Pruning | undefined> {
  const size = corpus.stories.ids.length;
  const excess = size - maxSize;
  if (!replaceWithin && excess <= 0) return undefined;

  const order = inTimeOrder(corpus.stories.times);
  const { ids, tokens, votes } = selectStories(corpus.stories, order);
  const ordered: VotedCorpus = {
    info: corpus.info,
    vectors: corpus.vectors,
    stories: { ids, tokens, votes },
  };
  const arrivalOf = (places: number[]): Promise<Succession> =>
    Succession.open(ordered, places, replaceWithin ?? Number.POSITIVE_INFINITY, runner, reporter);
  const newcomers = range(size).filter((place) => order[place] >= firstNew);

  let pruning: Pruning | undefined;
  if (replaceWithin) pruning = (await arrivalOf(newcomers)).within(replaceWithin);
  else {
    // A newcomer replaces one story at most. To shrink further, the whole history is replayed.
    if (excess <= newcomers.length) pruning = (await arrivalOf(newcomers)).dropping(excess);
    if (!pruning || pruning.replacements.length < excess)
      pruning = (await arrivalOf(range(size))).dropping(excess);
    const over = excess - pruning.replacements.length;
    if (over > 0)
      reporter.warn(
        `Kept ${counted(over, "story", "stories")} too many, for want of words with vectors to compare them by.`,
      );
  }
  const replacements = pruning.replacements.map(({ story, by, distance }) => ({
    story: order[story],
    by: order[by],
    distance,
  }));
  return { threshold: pruning.threshold, replacements };
}

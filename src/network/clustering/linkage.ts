/** Groups stories into events by their words and times. Time and memory are linear in the stories. See docs/network.md. */
import { sum } from "../../compute/arrays.js";
import { checkpoint } from "../../compute/cancellation.js";
import { Cluster } from "./cluster.js";
import { findLinks, type Links } from "./links.js";
import { RecentScores } from "./recent-scores.js";
import type { StoryVectors } from "./story-vectors.js";

export interface LinkageSettings {
  /** Two groups merge while the mean similarity of their stories is at least this. */
  cohesion: number;
  /** A similarity falls to 1/e over this many days. */
  days: number;
}

export const DEFAULT_LINKAGE: LinkageSettings = { cohesion: 0.1, days: 10 };

type Similarity = (one: Cluster, other: Cluster) => number;

/** Links wait in this many buckets of similarity, where a heap would cost a logarithm and scatter the reads. */
const LEVELS = 100;
/** The sides of a large event differ story by story, but their centroids agree. Pairs have no centroid to speak of. */
const [FEWEST_FOR_CENTROID, CENTROID_COHESIONS] = [3, 3];
/** A story's cosine with a centroid is multiplied by this power of the group's size, and must reach this many cohesions. */
const [SIZE_POWER, MEMBER_COHESIONS] = [0.15, 1.9];
const [MOST_BY_CHANCE, MOST_RIVALS, CHANCE_SLOPE] = [6, 10_000, 0.8];

/** Union-find over the stories, with the cluster of each root. */
class Forest {
  readonly #vectors: StoryVectors;
  readonly #parents: Int32Array;
  /** By root. Most stories stay alone, and a cluster of one is quicker to make than to fetch. */
  readonly #merged: (Cluster | undefined)[];
  readonly sizes: Int32Array;

  constructor(vectors: StoryVectors) {
    this.#vectors = vectors;
    this.#parents = Int32Array.from(vectors.days.keys());
    this.#merged = new Array(vectors.days.length).fill(undefined);
    this.sizes = new Int32Array(vectors.days.length).fill(1);
  }

  clusterOf(root: number): Cluster {
    return this.sizes[root] > 1 ? (this.#merged[root] as Cluster) : new Cluster(this.#vectors, root);
  }

  #merge(kept: number, gone: number): void {
    const cluster = this.clusterOf(kept);
    cluster.absorb(this.clusterOf(gone));
    this.#merged[kept] = cluster;
    this.#merged[gone] = undefined;
    this.sizes[kept] = cluster.size;
    this.#parents[gone] = kept;
  }

  rootOf(story: number): number {
    const parents = this.#parents;
    let root = story;
    while (parents[root] !== root) root = parents[root] = parents[parents[root]];
    return root;
  }

  /**
   * Merges along the links, most similar first, down to `least`. A link is scored again when its turn comes,
   * and waits longer if its ends have since grown apart. Clusters of under `fewest` stories are left alone.
   */
  agglomerate({ earlier, later }: Links, similarity: Similarity, least: number, fewest: number = 1): void {
    if (least >= 1) return;
    // Each level's links, as the roots that their two ends last had. Read in order, they cost no cache miss.
    const waiting: number[][] = Array.from({ length: LEVELS }, () => []);
    const { sizes } = this;
    const recent = new RecentScores(sizes.length);
    const scoreOf = (one: number, other: number): number =>
      similarity(this.clusterOf(one), this.clusterOf(other));
    const consider = (from: number, to: number, reached: number): void => {
      const [one, other] = [this.rootOf(from), this.rootOf(to)];
      if (one === other || Math.min(sizes[one], sizes[other]) < fewest) return;
      const size = sizes[one] + sizes[other];
      const score = size > 2 ? recent.get(one, other, size, scoreOf) : scoreOf(one, other);
      if (!(score > least)) return;
      const level = Math.max(
        0,
        Math.min(LEVELS - 1, Math.floor((LEVELS * Math.log(score)) / Math.log(least))),
      );
      if (level > reached) waiting[level].push(one, other);
      else this.#merge(one, other);
    };
    for (let link = 0; link < earlier.length; link++) consider(earlier[link], later[link], -1);
    for (let level = 0; level < LEVELS; level++) {
      checkpoint();
      const ends = waiting[level].splice(0);
      for (let at = 0; at < ends.length; at += 2) consider(ends[at], ends[at + 1], level);
    }
  }
}

/** Moves each story to the group, among its own and those of its links, whose centroid suits it best, or to none. */
function reassign(
  vectors: StoryVectors,
  forest: Forest,
  { earlier, later }: Links,
  decay: Similarity,
  least: number,
): Int32Array {
  const best = new Float32Array(vectors.days.length).fill(least);
  const groupOf = new Int32Array(best.length).fill(-1);
  const lastOffered = new Int32Array(best.length).fill(-1);
  const offer = (story: number, root: number, isOwn: boolean): void => {
    if (forest.sizes[root] < 2 || lastOffered[story] === root) return;
    lastOffered[story] = root;
    const group = forest.clusterOf(root);
    const single = new Cluster(vectors, story);
    const dot = isOwn ? (single.dot(group, true) * group.size) / (group.size - 1) : single.dot(group);
    const score = (dot / group.norm) * decay(single, group) * group.size ** SIZE_POWER;
    if (score <= best[story]) return;
    best[story] = score;
    groupOf[story] = root;
  };
  for (let story = 0; story < best.length; story++) offer(story, forest.rootOf(story), true);
  for (let link = 0; link < earlier.length; link++) {
    const [one, other] = [forest.rootOf(earlier[link]), forest.rootOf(later[link])];
    if (one === other) continue;
    offer(earlier[link], other, false);
    offer(later[link], one, false);
  }
  return groupOf;
}

/** Among thousands of stories, some two or three share a few words by chance. The fewer they are, the closer they must be. */
function isChance(vectors: StoryVectors, members: readonly number[], cohesion: number): boolean {
  const { length } = members;
  if (length < 2 || length > MOST_BY_CHANCE) return false;
  const whole = Cluster.of(vectors, members);
  const pairSum = sum(members.map((story) => new Cluster(vectors, story).dot(whole, true)));
  const rivals = Math.log10(Math.min(vectors.days.length, MOST_RIVALS));
  const least = cohesion * (1 + (CHANCE_SLOPE * rivals) / length);
  return pairSum / (length * (length - 1)) < Math.min(least, halfwayToOne(cohesion));
}

/** A bound on the stricter bars, so that copies pass them at any cohesion. */
function halfwayToOne(cohesion: number): number {
  return (1 + cohesion) / 2;
}

/** Every story's group, in rising order of place. A story that is in no event is a group of its own. */
export function groupByLinkage(
  vectors: StoryVectors,
  { cohesion, days }: LinkageSettings,
): { groups: number[][]; links: Links } {
  const links = findLinks(vectors, days);
  const forest = new Forest(vectors);
  const decay: Similarity = (one, other) => Math.exp(-one.daysFrom(other) / days);
  const average: Similarity = (one, other) => (one.dot(other) / (one.size * other.size)) * decay(one, other);
  const centroid: Similarity = (one, other) => (one.dot(other) / (one.norm * other.norm)) * decay(one, other);
  forest.agglomerate(links, average, cohesion);
  forest.agglomerate(links, centroid, CENTROID_COHESIONS * cohesion, FEWEST_FOR_CENTROID);

  const groups: number[][] = [];
  const placeOfRoot = new Int32Array(vectors.days.length).fill(-1);
  reassign(
    vectors,
    forest,
    links,
    decay,
    Math.min(MEMBER_COHESIONS * cohesion, halfwayToOne(cohesion)),
  ).forEach((root, story) => {
    if (root < 0) groups.push([story]);
    else if (placeOfRoot[root] < 0) placeOfRoot[root] = groups.push([story]) - 1;
    else groups[placeOfRoot[root]].push(story);
  });
  const sound = groups.flatMap((members) =>
    isChance(vectors, members, cohesion) ? members.map((story) => [story]) : [members],
  );
  return { groups: sound, links };
}

/** From stories to their events and, if asked for, their drawing. */
import { byName, mean, rowOf } from "../compute/arrays.js";
import type { Task } from "../compute/task.js";
import { Cluster } from "./clustering/cluster.js";
import { groupByLinkage, type LinkageSettings } from "./clustering/linkage.js";
import type { Links } from "./clustering/links.js";
import { type StoryVectors, storyVectors } from "./clustering/story-vectors.js";
import { findCommunities, graphOf } from "./communities.js";
import type { Edge, Network } from "./edges.js";
import { EventIds } from "./event-ids.js";
import { EventDescriber, type NewsEvent, type RatedStories, sharesAt } from "./events.js";
import { layOut } from "./layout.js";
import { isVoted, referenceTo, type StoryReference } from "./stories.js";

export const EVENT_METHODS = ["linkage", "network"] as const;
export type EventMethod = (typeof EVENT_METHODS)[number];

export interface EventsReport {
  method: EventMethod;
  /** From `linkage`: the least mean similarity at which two groups of stories merged. */
  cohesion: number | null;
  /** From `network`: stories closer than this are joined. */
  threshold: number | null;
  /** From `network`. */
  modularity: number | null;
  labels: string[];
  /** How many stories belong to no event. */
  unattached: number;
  meanCmp: number | null;
  /** The mean CMP if the same stories were dealt at random into events of the same sizes. */
  shuffledCmp: number | null;
  /** Largest first. */
  events: NewsEvent[];
}

export interface MappedStory extends StoryReference {
  x: number;
  y: number;
  votes: Record<string, number>;
  /** The shares that stand in for a story without votes. */
  forecast?: Record<string, number>;
  /** Its event's `id`. */
  event: string | null;
}

export interface StoryMap extends EventsReport {
  stories: MappedStory[];
  /** By place in `stories`. */
  edges: Edge[];
}

export interface Survey extends RatedStories {
  /** The network whose communities are the events, or how to group the stories without one. */
  grouping: Network | LinkageSettings;
  minSize: number;
  seed: number;
  drawn: boolean;
}

interface Grouped extends Pick<EventsReport, "method" | "cohesion" | "threshold" | "modularity"> {
  /** Every story is in one. Largest first. */
  groups: number[][];
  edges(): Edge[];
}

const EDGES_A_STORY = 2;

/** Joins each story to its nearest earlier ones in its group, or else to the group's first, at 1 − their cosine. */
function edgesWithin(groups: readonly number[][], { earlier, later }: Links, vectors: StoryVectors): Edge[] {
  const firstOf = new Int32Array(vectors.order.length);
  const ranks = new Int32Array(vectors.order.length);
  for (const [rank, story] of vectors.order.entries()) ranks[story] = rank;
  for (const members of groups) {
    const first = members.reduce((a, b) => (ranks[a] < ranks[b] ? a : b));
    for (const story of members) firstOf[story] = first;
  }
  const edges: Edge[] = [];
  const counts = new Uint8Array(firstOf.length);
  const join = (one: number, other: number): void => {
    const cosine = new Cluster(vectors, one).dot(new Cluster(vectors, other));
    edges.push([Math.min(one, other), Math.max(one, other), Number(Math.max(0, 1 - cosine).toFixed(3))]);
    counts[other]++;
  };
  later.forEach((story, link) => {
    if (firstOf[story] === firstOf[earlier[link]] && counts[story] < EDGES_A_STORY)
      join(earlier[link], story);
  });
  firstOf.forEach((first, story) => {
    if (counts[story] === 0 && first !== story) join(first, story);
  });
  return edges;
}

function group({ grouping, seed }: Survey, vectors: StoryVectors): Grouped {
  if ("edges" in grouping) {
    const { threshold, edges } = grouping;
    const { communities, modularity } = findCommunities(graphOf(edges), vectors.order.length, seed);
    return {
      method: "network",
      cohesion: null,
      threshold,
      modularity,
      groups: communities,
      edges: () => edges,
    };
  }
  const { groups, links } = groupByLinkage(vectors, grouping);
  return {
    method: "linkage",
    cohesion: grouping.cohesion,
    threshold: null,
    modularity: null,
    groups: groups.sort((a, b) => b.length - a.length),
    edges: () => edgesWithin(groups, links, vectors),
  };
}

function survey(asked: Survey): EventsReport | StoryMap {
  const { stories, labels, minSize, seed } = asked;
  const vectors = storyVectors(stories);
  const { groups, edges: edgesOfGroups, ...how } = group(asked, vectors);
  const large = groups.filter(({ length }) => length >= minSize);
  const describer = new EventDescriber(asked, vectors);
  const ids = new EventIds(stories, asked.heirs);
  const events = large.map((members) => describer.describe(members, ids.of(members)));
  const cmps = events.flatMap(({ cmp }) => cmp ?? []);
  const report: EventsReport = {
    ...how,
    labels,
    unattached: events.reduce((left, { size }) => left - size, stories.ids.length),
    meanCmp: cmps.length > 0 ? mean(cmps) : null,
    shuffledCmp: describer.shuffledCmp(large, seed),
    events,
  };
  if (!asked.drawn) return report;
  const edges = edgesOfGroups();
  const eventOf = new Map(large.flatMap((members, rank) => members.map((story) => [story, events[rank].id])));
  const mapped = layOut(graphOf(edges), groups, stories.ids.length, seed).map((point, story): MappedStory => {
    const forecast = !isVoted(stories, story) && sharesAt(asked, story);
    return {
      ...referenceTo(stories, story),
      votes: byName(labels, rowOf(stories.votes, story, labels.length)),
      ...(forecast && { forecast: byName(labels, forecast) }),
      event: eventOf.get(story) ?? null,
      ...point,
    };
  });
  return { ...report, stories: mapped, edges };
}

/** A task of one part, so that a server can keep it off its event loop. */
export const surveyTask: Task<object, Survey, EventsReport | StoryMap> = {
  name: "survey",
  prepare: () => survey,
};

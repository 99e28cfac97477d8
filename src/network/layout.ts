/** ForceAtlas2 (Jacomy, Venturini, Heymann and Bastian, 2014), started from the communities. */
import type { AbstractGraph } from "graphology-types";
import { requireDependency } from "../base/package.js";
import { checkpoint } from "../compute/cancellation.js";
import { Random } from "../compute/random.js";

export interface Point {
  x: number;
  y: number;
}

const MOST_STEPS = 500;
const FEWEST_STEPS = 30;
/** Large graphs take fewer steps, which the informed start makes up for. */
const STEP_BUDGET = 600_000;
const BARNES_HUT_FROM = 400;
/** The radius of a disc of n stories is this times √n, about what the forces settle at. */
const SPACING = 6;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

function atAngle(radius: number, angle: number, centre: Point = { x: 0, y: 0 }): Point {
  return { x: centre.x + radius * Math.cos(angle), y: centre.y + radius * Math.sin(angle) };
}

/** Each community starts as a disc, on a spiral that has the largest in the middle. */
function scatter(graph: AbstractGraph, communities: readonly number[][], random: Random): void {
  let placed = 0;
  communities.forEach((members, rank) => {
    const centre = atAngle(2 * SPACING * Math.sqrt(placed), rank * GOLDEN_ANGLE);
    placed += members.length;
    for (const story of members.filter((member) => graph.hasNode(member))) {
      const radius = SPACING * Math.sqrt(members.length * random.fraction());
      graph.replaceNodeAttributes(story, atAngle(radius, 2 * Math.PI * random.fraction(), centre));
    }
  });
}

/** A point for every story. Those without edges feel only gravity and repulsion, so they form a ring outside. */
export function layOut(
  graph: AbstractGraph,
  communities: readonly number[][],
  storyCount: number,
  seed: number,
): Point[] {
  const forceAtlas2: typeof import("graphology-layout-forceatlas2").default = requireDependency(
    "graphology-layout-forceatlas2",
  );
  scatter(graph, communities, new Random(seed));
  checkpoint();
  const settled: Record<string, Point> = forceAtlas2(graph, {
    iterations: Math.max(FEWEST_STEPS, Math.min(MOST_STEPS, Math.round(STEP_BUDGET / (graph.order + 1)))),
    getEdgeWeight: null,
    settings: {
      scalingRatio: 2,
      // Gravity that grows with distance keeps small components from drifting off and dwarfing the rest.
      strongGravityMode: true,
      gravity: 0.05,
      slowDown: 2,
      barnesHutOptimize: graph.order >= BARNES_HUT_FROM,
      barnesHutTheta: 1,
    },
  });
  const reach = Object.values(settled).reduce(
    (largest, { x, y }) => Math.max(largest, Math.hypot(x, y)),
    SPACING,
  );
  const looseCount = storyCount - graph.order;
  let loose = 0;
  return Array.from({ length: storyCount }, (_, story) => {
    const { x, y } =
      settled[story] ?? atAngle(reach * (1.08 + (0.2 * loose) / looseCount), loose++ * GOLDEN_ANGLE);
    return { x: Number(x.toFixed(2)), y: Number(y.toFixed(2)) };
  });
}

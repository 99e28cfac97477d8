/** Exact search by Word Mover's Distance (Kusner, Sun, Kolkin and Weinberger, 2015). */
import type { TokenTable } from "../text/token-table.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import { type Bag, Bags, type DistanceOptions } from "./bags.js";
import { findNearest, type Wanted } from "./cascade.js";
import type { Scope } from "./scope.js";
import { Shortlist } from "./shortlist.js";
import type { Neighbour } from "./top-k.js";
import { type Flow, Workspace } from "./workspace.js";

export type { Scope };

/** A text, or the place of a stored story. A refusal names a text by its row's `id`. */
export type Query = { tokens: readonly string[]; id?: string } | number;

export interface IndexOptions extends DistanceOptions {
  /** What a search that gives no `candidates` of its own uses. @default 0 */
  candidates?: number;
}

/** A neighbour with its transport plan. */
export interface Match extends Neighbour {
  /** Their masses sum to 1. A word that both texts have moves to itself, at distance 0. */
  moves: Flow[];
}

const LONG_TEXT_WORDS = 40;

export class TransportIndex {
  readonly #bags: Bags;
  readonly #workspace: Workspace;
  readonly #candidates: number;
  #shortlist: Shortlist | undefined;

  constructor(stories: TokenTable, vectors: WordVectors, options: IndexOptions = {}) {
    this.#candidates = options.candidates ?? 0;
    this.#bags = new Bags(stories, vectors, options);
    this.#workspace = new Workspace(this.#bags);
  }

  /**
   * Up to `count` stories, nearest first; ties go to the earlier story. A count of Infinity gives all in the scope.
   * A text that has no word with a vector has no neighbours, and is nobody's neighbour.
   */
  nearest(query: Query, count: number, scope: Scope = {}): Neighbour[] {
    return this.#search(query, count, scope, (story) => this.#workspace.solve(story));
  }

  /** Like `nearest`, with the way that the query's words move to each story. */
  matches(query: Query, count: number, scope: Scope = {}): Match[] {
    const plans = new Map<number, Flow[]>();
    const found = this.#search(query, count, scope, (story) => {
      const distance = this.#workspace.solve(story);
      plans.set(story, this.#workspace.movesTo(story));
      return distance;
    });
    return found.map((neighbour) => ({ ...neighbour, moves: plans.get(neighbour.story) as Flow[] }));
  }

  /**
   * Like `nearest`, but a long text's distances are close lower bounds, typically within 1%, at a fraction
   * of the cost. That is enough to tune on. Short texts are solved, since their problems are small.
   */
  roughlyNearest(query: Query, count: number, scope: Scope = {}): Neighbour[] {
    const workspace = this.#workspace;
    return this.#search(query, count, scope, (story, bound) =>
      Math.min(workspace.querySize, this.#bags.sizeOf(story)) > LONG_TEXT_WORDS
        ? Math.max(0, bound)
        : workspace.solve(story),
    );
  }

  #search(query: Query, count: number, scope: Scope, solve: Wanted["solve"]): Neighbour[] {
    const [bags, workspace] = [this.#bags, this.#workspace];
    const bag =
      typeof query === "number"
        ? bags.ofStory(query)
        : bags.ofTokens(query.tokens, query.id && `Row ${query.id}`);
    if (bag.rows.length === 0 || count < 1) return [];
    const shortlisted = this.#shortlisted(bag, count, scope);
    if (shortlisted?.length === 0) return [];
    workspace.setQuery(bag);
    const stories = workspace.open(shortlisted ?? scope);
    return findNearest(workspace, stories, {
      count,
      radius: scope.radius ?? Number.POSITIVE_INFINITY,
      solve,
    });
  }

  /** Undefined where the search is to be exact: as asked, or because too few stories share a word with the query. */
  #shortlisted(bag: Bag, count: number, scope: Scope): Int32Array | undefined {
    const { candidates = this.#candidates, below = this.#bags.storyCount } = scope;
    const needed = Number.isFinite(count) ? count : 1;
    const size = Math.max(candidates, needed);
    if (candidates === 0 || size >= below) return undefined;
    this.#shortlist ??= new Shortlist(this.#bags, this.#workspace.remoteness());
    return this.#shortlist.pick(bag, size, needed, scope);
  }
}

export interface Neighbour {
  /** The story's place in the index. */
  story: number;
  distance: number;
}

export function byDistance(left: Neighbour, right: Neighbour): number {
  return left.distance - right.distance || left.story - right.story;
}

/** The `size` nearest of those offered, nearest first. Ties go to the earlier story. */
export class TopK {
  readonly list: Neighbour[] = [];
  /** What an entry must not exceed to have a chance. */
  cutoff: number;
  readonly #size: number;
  readonly #radius: number;

  /** Nothing at `radius` or beyond is kept. */
  constructor(size: number, radius: number) {
    this.#size = size;
    this.cutoff = this.#radius = radius;
  }

  offer(story: number, distance: number): void {
    if (distance > this.cutoff || distance >= this.#radius) return;
    const { list } = this;
    const entry = { story, distance };
    let place = list.length;
    for (; place > 0 && byDistance(entry, list[place - 1]) < 0; place--) list[place] = list[place - 1];
    list[place] = entry;
    if (list.length > this.#size) list.pop();
    if (list.length === this.#size) this.cutoff = list[this.#size - 1].distance;
  }
}

/**
 * Pans and zooms the map. A crowded view is only slid and stretched while it moves, and is drawn
 * again once it rests, so a gesture costs the same at any number of stories, with or without a GPU.
 */
import "d3-transition";
import { type Selection, select } from "d3-selection";
import { type D3ZoomEvent, type ZoomTransform, zoom, zoomIdentity } from "d3-zoom";
import type { Atlas, Story } from "../atlas.js";
import { type Look, type Point, radiusOf, type Scene, Sheet, type Size } from "./sheet.js";

export interface Listeners {
  onClick(story?: Story): void;
  onHover(story?: Story): void;
  onMove(): void;
}

/** Up to this many dots and links are drawn afresh in every frame. */
const LIVE_MARKS = 1200;
const REST_MS = 250;
const GLIDE_MS = 300;
const MARGIN = 56;
/** Stories that all lie at one point would otherwise need an endless scale. */
const LARGEST_SCALE = 1e6;
const PAN_STEP = 120;
/** What share of a step each repeat of a held key takes. */
const HELD_STEP = 0.25;
/** How far beside a dot a pointer still means it, in pixels. */
const REACH = 8;

/** The view that shows all the points, with a margin around them, no closer than `closest`. */
function viewOf(points: readonly Point[], { width, height }: Size, closest: number): ZoomTransform {
  const [xs, ys] = (["x", "y"] as const).map((axis) => Float64Array.from(points, (at) => at[axis]).sort());
  const [left, right, top, bottom] = [xs[0], xs[xs.length - 1], ys[0], ys[ys.length - 1]];
  const margin = Math.min(MARGIN, width / 10, height / 5);
  const scale = Math.min(
    closest,
    (width - 2 * margin) / (right - left),
    (height - 2 * margin) / (bottom - top),
  );
  return zoomIdentity
    .translate(width / 2, height / 2)
    .scale(scale)
    .translate(-(left + right) / 2, -(top + bottom) / 2);
}

export class MapRenderer {
  size: Size = { width: 0, height: 0 };
  readonly #stories: Story[];
  readonly #scene: Scene;
  readonly #stage: Selection<HTMLElement, unknown, null, undefined>;
  readonly #gestures = zoom<HTMLElement, unknown>().scaleExtent([0.5, 200]).clickDistance(4);
  readonly #resizing = new ResizeObserver(([{ contentRect }]) => this.#resize(contentRect));
  readonly #onMove: () => void;
  /** The whole map. It shows at the edges while the sharp sheet above it is out of place. */
  readonly #overview = new Sheet();
  readonly #sharp = new Sheet();
  /** From the layout's units to pixels, when the whole map is in view. */
  #fit = zoomIdentity;
  #view = zoomIdentity;
  #marks = 0;
  #nextFrame = 0;
  #rest = 0;

  constructor(stage: HTMLElement, { stories, edges }: Atlas, { onClick, onHover, onMove }: Listeners) {
    this.#stories = stories;
    this.#scene = { places: [], looks: [], links: edges.toSorted((a, b) => a[2] - b[2]) };
    this.#onMove = onMove;
    this.#gestures.on("zoom", ({ transform }: D3ZoomEvent<HTMLElement, unknown>) => {
      this.#view = transform;
      this.#follow();
      if (this.#marks <= LIVE_MARKS) this.#drawSoon();
    });
    this.#gestures.on("end", () => this.#drawSoon());
    stage.replaceChildren(this.#overview.canvas, this.#sharp.canvas);
    this.#stage = select(stage)
      .call(this.#gestures)
      .call(this.#gestures.transform, zoomIdentity)
      .on("click", (event: PointerEvent) => onClick(this.#storyAt(event)))
      .on("pointermove", (event: PointerEvent) => onHover(event.buttons ? undefined : this.#storyAt(event)))
      .on("pointerleave", () => onHover());
    this.#resize(stage.getBoundingClientRect());
    this.#resizing.observe(stage);
  }

  paint(lookOf: (story: Story) => Look): void {
    this.#scene.looks = this.#stories.map(lookOf);
    this.#refresh();
  }

  /** Where a point of the layout is now, in pixels from the map's top left corner. */
  locate({ x, y }: Point): Point {
    return { x: this.#view.applyX(this.#fit.applyX(x)), y: this.#view.applyY(this.#fit.applyY(y)) };
  }

  /** Brings the stories into view with some of their surroundings, or the whole map if there are none. */
  frame(stories: readonly Story[]): void {
    this.#resize(this.#stage.node()?.getBoundingClientRect() ?? this.size);
    const places = stories.flatMap(({ index }) => this.#scene.places[index] ?? []);
    const closest = Math.max(2, Math.sqrt(this.#stories.length) / 10);
    this.#gestures.transform(
      this.#glide(),
      places.length > 0 ? viewOf(places, this.size, closest) : zoomIdentity,
    );
  }

  /** A held key repeats before a glide has got under way, so it moves the map at once, by shorter steps. */
  pan(right: number, down: number, isHeld: boolean = false): void {
    const step = (PAN_STEP * (isHeld ? HELD_STEP : 1)) / this.#view.k;
    this.#gestures.translateBy(isHeld ? this.#stage : this.#glide(), -right * step, -down * step);
  }

  zoom(factor: number, isHeld: boolean = false): void {
    this.#gestures.scaleBy(isHeld ? this.#stage : this.#glide(), isHeld ? factor ** HELD_STEP : factor);
  }

  close(): void {
    this.#stage.interrupt().on(".zoom", null);
    this.#resizing.disconnect();
    cancelAnimationFrame(this.#nextFrame);
    clearTimeout(this.#rest);
  }

  #glide(): ReturnType<Selection<HTMLElement, unknown, null, undefined>["transition"]> {
    return this.#stage.transition().duration(matchMedia("(prefers-reduced-motion)").matches ? 0 : GLIDE_MS);
  }

  #resize({ width, height }: Size): void {
    // Behind the token form the map has no size, and keeps its picture for when it is shown again.
    if (width === 0 || (width === this.size.width && height === this.size.height)) return;
    const middle = this.#fit.invert(this.#view.invert([this.size.width / 2, this.size.height / 2]));
    const isMoved = this.#view !== zoomIdentity;
    this.size = { width, height };
    this.#fit = viewOf(this.#stories, this.size, LARGEST_SCALE);
    this.#scene.places = this.#stories.map(({ x, y }) => ({
      x: this.#fit.applyX(x),
      y: this.#fit.applyY(y),
    }));
    // What was in the middle stays there, as when a phone is turned.
    if (isMoved) this.#gestures.translateTo(this.#stage, ...this.#fit.apply(middle));
    this.#refresh();
  }

  #follow(): void {
    this.#overview.follow(this.#view);
    this.#sharp.follow(this.#view);
    this.#onMove();
  }

  #drawSoon(): void {
    this.#nextFrame ||= requestAnimationFrame(() => {
      this.#nextFrame = 0;
      this.#marks = this.#sharp.draw(this.#scene, this.#view, this.size);
      this.#follow();
    });
  }

  /** The overview is out of sight until the map moves, so it waits until a slider has come to rest. */
  #refresh(): void {
    this.#drawSoon();
    clearTimeout(this.#rest);
    this.#rest = window.setTimeout(() => this.#overview.draw(this.#scene, zoomIdentity, this.size), REST_MS);
  }

  #storyAt({ offsetX, offsetY }: PointerEvent): Story | undefined {
    const { places, looks } = this.#scene;
    const [x, y] = this.#view.invert([offsetX, offsetY]);
    let least = ((radiusOf(places.length, this.size, this.#view.k) + REACH) / this.#view.k) ** 2;
    let nearest: Story | undefined;
    for (const [story, place] of places.entries()) {
      const squared = (place.x - x) ** 2 + (place.y - y) ** 2;
      if (squared < least && looks[story]) [least, nearest] = [squared, this.#stories[story]];
    }
    return nearest;
  }
}

/** The map's lettering: the names of events, and the story under the pointer. */
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Community, leadingWords, type Selection, type Story } from "../atlas.js";
import type { MapRenderer } from "./renderer.js";
import type { Look, Point } from "./sheet.js";

interface Props {
  renderer: MapRenderer;
  selection: Selection;
  lookOf(story: Story): Look;
  marked?: Story;
}

interface Place extends Point {
  event: Community;
}

interface Region extends Place {
  /** The least `y` of its stories. */
  top: number;
}

const MOST_NAMES = 14;
/** The room that a name is given, in pixels. */
const NAME_WIDTH = 140;
const NAME_HEIGHT = 36;
/** A name stands above its event, but no further than this from the middle of it. */
const MOST_LIFT = 56;

function middleOf(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1];
}

/** The middle of each event that has lit stories. */
function regionsOf({ events }: Selection, lookOf: Props["lookOf"]): Region[] {
  return [...events.values()].flatMap((event) => {
    const lit = event.stories.filter((story) => lookOf(story)?.isFaint === false);
    if (lit.length === 0) return [];
    const heights = lit.map(({ y }) => y).sort((a, b) => a - b);
    return { event, x: middleOf(lit.map(({ x }) => x)), y: middleOf(heights), top: heights[0] };
  });
}

/** The largest events whose names fit on the screen without touching. */
function legible(regions: Region[], renderer: MapRenderer): Place[] {
  const { width, height } = renderer.size;
  const chosen: Place[] = [];
  for (const region of regions) {
    if (chosen.length === MOST_NAMES) break;
    const { x, y: middle } = renderer.locate(region);
    const y = Math.max(middle - MOST_LIFT, renderer.locate({ x: region.x, y: region.top }).y);
    const isInside = x > NAME_WIDTH / 3 && x < width - NAME_WIDTH / 3 && y > NAME_HEIGHT && y < height;
    const touches = (other: Point): boolean =>
      Math.abs(other.x - x) < NAME_WIDTH && Math.abs(other.y - y) < NAME_HEIGHT;
    if (isInside && !chosen.some(touches)) chosen.push({ event: region.event, x, y });
  }
  return chosen;
}

function at({ x, y }: Point): { transform: string } {
  return { transform: `translate(${Math.round(x)}px, ${Math.round(y)}px)` };
}

export function Overlay({ renderer, selection, lookOf, marked }: Props): JSX.Element {
  const regions = useMemo(() => regionsOf(selection, lookOf), [selection, lookOf]);
  return (
    <div class="overlay" aria-hidden="true">
      {legible(regions, renderer).map((place) => (
        <span key={place.event.id} class="place-name" style={at(place)}>
          {leadingWords(place.event, 2)}
        </span>
      ))}
      {marked && (
        <span class="marker" style={at(renderer.locate(marked))}>
          <span>{marked.title}</span>
        </span>
      )}
    </div>
  );
}

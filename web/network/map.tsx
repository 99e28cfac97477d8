import "./map.css";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Atlas, eventParams, type Selection, type Story } from "../atlas.js";
import { linkHere } from "../route.js";
import { Overlay } from "./overlay.js";
import { MapRenderer } from "./renderer.js";
import type { Look } from "./sheet.js";

interface Props {
  atlas: Atlas;
  selection: Selection;
  lookOf(story: Story): Look;
  story?: Story;
  /** The stories to bring into view, each time that `subjectKey` changes. */
  subject?: Story[];
  subjectKey: string;
}

const ZOOM_STEP = 1.6;
const KEYS: Record<string, (renderer: MapRenderer, isHeld?: boolean) => void> = {
  ArrowLeft: (renderer, isHeld) => renderer.pan(-1, 0, isHeld),
  ArrowRight: (renderer, isHeld) => renderer.pan(1, 0, isHeld),
  ArrowUp: (renderer, isHeld) => renderer.pan(0, -1, isHeld),
  ArrowDown: (renderer, isHeld) => renderer.pan(0, 1, isHeld),
  "+": (renderer, isHeld) => renderer.zoom(ZOOM_STEP, isHeld),
  "=": (renderer, isHeld) => renderer.zoom(ZOOM_STEP, isHeld),
  "-": (renderer, isHeld) => renderer.zoom(1 / ZOOM_STEP, isHeld),
  "0": (renderer) => renderer.frame([]),
};
const BUTTONS = [
  { key: "+", name: "Zoom in", sign: "+" },
  { key: "-", name: "Zoom out", sign: "−" },
  { key: "0", name: "Fit the whole map", sign: "Fit" },
];

function open(story?: Story): void {
  location.hash = linkHere({ story: story?.id, ...eventParams() });
}

export function StoryMapCanvas({ atlas, selection, lookOf, story, subject, subjectKey }: Props): JSX.Element {
  const container = useRef<HTMLDivElement>(null);
  const [renderer, setRenderer] = useState<MapRenderer>();
  const [hovered, setHovered] = useState<Story>();
  const [, setFrame] = useState(0);

  useEffect(() => {
    const listeners = { onClick: open, onHover: setHovered, onMove: () => setFrame((frame) => frame + 1) };
    const made = new MapRenderer(container.current as HTMLElement, atlas, listeners);
    setRenderer(made);
    setHovered(undefined);
    return () => made.close();
  }, [atlas]);
  useEffect(() => renderer?.paint(lookOf), [renderer, lookOf]);
  useEffect(() => {
    if (subject?.length) renderer?.frame(subject);
  }, [renderer, subjectKey]);

  return (
    <div class="map">
      <div
        ref={container}
        class={hovered ? "stage pointing" : "stage"}
        role="application"
        aria-label="Map of stories. Arrow keys pan, plus and minus zoom, and zero shows it all."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the map takes keys, as its role says.
        tabIndex={0}
        onKeyDown={(press) => {
          if (!renderer || press.ctrlKey || press.metaKey || press.altKey || !KEYS[press.key]) return;
          press.preventDefault();
          KEYS[press.key](renderer, press.repeat);
        }}
      />
      {renderer && (
        <Overlay renderer={renderer} selection={selection} lookOf={lookOf} marked={hovered ?? story} />
      )}
      {renderer && (
        <div class="zoom">
          {BUTTONS.map(({ key, name, sign }) => (
            <button
              key={key}
              type="button"
              aria-label={name}
              title={name}
              onClick={() => KEYS[key](renderer)}
            >
              {sign}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}

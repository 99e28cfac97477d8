import { requireDependency } from "../base/package.js";
import { paletteOf } from "../base/palette.js";
import { argmax, sum, toShares } from "../compute/arrays.js";
import type { StoryMap } from "./story-map.js";

/** XML has no way to write these, even escaped. */
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const NO_EMOTION = "#999999";

function asXmlText(text: string): string {
  return text.replace(NOT_XML, " ");
}

/** GEXF 1.3 allows a colour in hex, but networkx reads only its three channels. */
function asRgb(hex: string): string {
  return `rgb(${[1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)).join(",")})`;
}

/** The map in GEXF 1.3, Gephi's format, laid out and coloured by each story's top emotion. */
export function toGexf({ labels, stories, edges }: StoryMap): string {
  const { UndirectedGraph }: typeof import("graphology") = requireDependency("graphology");
  const gexf: typeof import("graphology-gexf") = requireDependency("graphology-gexf");
  const colours = paletteOf(labels);
  const graph = new UndirectedGraph();
  stories.forEach(({ id, title, time, votes, forecast, event, x, y }, place) => {
    const counts = labels.map((label) => votes[label]);
    const shares = forecast ? labels.map((label) => forecast[label]) : toShares(counts);
    const top = forecast || sum(counts) > 0 ? labels[argmax(shares)] : undefined;
    graph.addNode(place, {
      label: asXmlText(title),
      x,
      y,
      color: asRgb(top === undefined ? NO_EMOTION : (colours.get(top) as string)),
      story: asXmlText(id),
      ...(time && { time }),
      ...(event && { event }),
      votes: sum(counts),
      ...(top !== undefined && {
        emotion: asXmlText(top),
        forecast: forecast !== undefined,
        ...Object.fromEntries(labels.map((label, column) => [`share ${asXmlText(label)}`, shares[column]])),
      }),
    });
  });
  // Keys of our own, as the library would draw them at random.
  for (const [key, [earlier, later, distance]] of edges.entries())
    graph.addEdgeWithKey(key, earlier, later, { distance });
  return gexf.write(graph, { version: "1.3" });
}

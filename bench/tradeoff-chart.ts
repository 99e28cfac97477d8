import { dot, type Markish, plot, ruleX, text } from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { colourAt } from "../src/base/palette.js";

export interface Standing {
  name: string;
  /** Posts a second. */
  rate: number;
  /** Undefined for a peer that answers another question. */
  ap?: number;
}

const [OURS, THEIRS] = [colourAt(0), "#666"];
/** The encoder's peers stand close together, so these labels go beside their dots rather than above. */
const LABEL_PLACES: Record<string, object> = {
  "sentence-transformers": { dy: 14 },
  "8-bit ONNX Runtime": { dx: 9, dy: 0, textAnchor: "start" },
};

export function tradeoffChart(standings: readonly Standing[]): string {
  const marks = standings.flatMap(({ name, rate, ap }): Markish[] => {
    const colour = name.startsWith("moodcast") ? OURS : THEIRS;
    if (ap === undefined) {
      return [
        ruleX([rate], { stroke: colour, strokeDasharray: "3 3" }),
        text([`${name} (speed only)`], { x: rate, frameAnchor: "bottom-left", dx: 6, dy: -6, fill: colour }),
      ];
    }
    const place = { x: rate, y: ap, fill: colour };
    return [dot([name], { ...place, r: 5 }), text([name], { ...place, dy: -13, ...LABEL_PLACES[name] })];
  });
  const chart = plot({
    document: parseHTML("<html></html>").document,
    width: 720,
    height: 360,
    marginTop: 32,
    marginLeft: 50,
    marginBottom: 42,
    inset: 24,
    insetRight: 50,
    x: { type: "log", label: "Posts a second, on one thread", tickFormat: ",", ticks: 4 },
    y: { label: "Agreement with readers' votes (AP)", grid: true, nice: true },
    marks,
  });
  chart.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  chart.setAttribute("style", "background: white; color: #222; font-size: 12px");
  return `${chart.outerHTML}\n`;
}

/** What the reports are made of. The `html` tag escapes every value that is not itself markup. */
import { type PlotOptions, plot } from "@observablehq/plot";
import { html, raw } from "hono/html";
import type { HtmlEscapedString } from "hono/utils/html";
import { parseHTML } from "linkedom";
import { VERSION } from "../../base/package.js";
import { paletteOf } from "../../base/palette.js";
import { STYLE } from "./style.js";

export type Markup = HtmlEscapedString;
export type Palette = ReadonlyMap<string, string>;

/** A promise comes out only when one goes in. */
export const markup = html as (strings: TemplateStringsArray, ...values: unknown[]) => Markup;

/** A page of users' text runs nothing and fetches nothing, even if an escape were missed. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

const DESK_WIDTH = 1000;
const PHONE_WIDTH = 340;

/** A plot as inline SVG, which scales down to fit its column. */
export function chart(description: string, options: PlotOptions): Markup {
  const { document } = parseHTML("<!doctype html><html></html>");
  const figure = plot({ document, ariaLabel: description, ...options });
  // One picture with one name: Plot's labels on its inner groups have no role to belong to.
  figure.setAttribute("role", "img");
  for (const group of figure.querySelectorAll("g[aria-label]")) group.removeAttribute("aria-label");
  return raw(figure.outerHTML);
}

/** A chart across the page. Shrunk to a phone's width its text could not be read, so it is drawn for both. */
export function wideChart(description: string, optionsFor: (width: number) => PlotOptions): Markup {
  const drawn = (width: number): Markup => chart(description, { width, ...optionsFor(width) });
  return markup`<div class="for-desk">${drawn(DESK_WIDTH)}</div><div class="for-phone">${drawn(PHONE_WIDTH)}</div>`;
}

/** The product's colours, in the labels' own order, which legends and stacks then follow. */
export function paletteFor(labels: readonly string[]): Palette {
  const colours = paletteOf(labels);
  return new Map(labels.map((label) => [label, colours.get(label) as string]));
}

export function swatch(label: string, palette: Palette): Markup {
  return markup`<span class="label"><i style="background:${palette.get(label)}"></i><bdi>${label}</bdi></span>`;
}

export function legend(palette: Palette): Markup {
  return markup`<p class="legend">${Array.from(palette.keys(), (label) => swatch(label, palette))}</p>`;
}

/** A cell of a heat map. Even the deepest tint leaves the text on it legible. */
export function heatCell(
  colour: string | undefined,
  share: number,
  content: Markup | string | number,
): Markup {
  const tint = `color-mix(in srgb, ${colour} calc(${share.toFixed(2)} * var(--tint)), var(--surface))`;
  return markup`<td class="heat" style="background:${tint}">${content}</td>`;
}

/** Each row starts with its heading, which is followed by whole cells. */
export function grid(
  titles: (Markup | string)[],
  rows: [Markup | string, ...Markup[]][],
  kind: string = "",
): Markup {
  return markup`<div class="scroll" tabindex="0"><table class="${kind}">
<thead><tr>${titles.map((title) => markup`<th scope="col">${title}</th>`)}</tr></thead>
<tbody>${rows.map(([heading, ...cells]) => markup`<tr><th scope="row">${heading}</th>${cells}</tr>\n`)}</tbody>
</table></div>`;
}

export function section(title: string, note: Markup | string, body: Markup | Markup[]): Markup {
  return markup`<section><h2>${title}</h2><p class="note">${note}</p>\n${body}</section>\n`;
}

export function page(
  title: string,
  lead: Markup | string,
  sections: (Markup | false)[],
  extraStyle: string = "",
): string {
  return String(markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${title}</title>
<style>${raw(STYLE + extraStyle)}</style>
</head>
<body><main>
<header><h1>${title}</h1><p class="lead">${lead}</p></header>
${sections}
<footer>Made by moodcast ${VERSION}</footer>
</main></body>
</html>
`);
}

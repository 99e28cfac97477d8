/** Turns texts into token ids, in as few even windows as cover them. */

import type { Subwords } from "./subwords.js";
import type { WindowSettings } from "./window-settings.js";

/** Tokenizers take quadratic time on a long run without spaces, so they get pieces, cut at a space if there is one. */
const PIECES = /\S.{0,399}(?=\s|$)|\S.{0,399}/gsu;
/** No text needs more characters than this for each of its tokens, unless it is mostly links. */
const CHARACTERS_PER_TOKEN = 16;

export function windowCutter(subwords: Subwords, settings: WindowSettings): (text: string) => number[][] {
  const { window, mostWindows = Number.POSITIVE_INFINITY, prompt } = settings;
  const { idsOf, closing } = subwords;
  const opening = [...subwords.opening, ...(prompt ? idsOf(prompt) : [])];
  const room = window - opening.length - closing.length;
  const mostIds = mostWindows * room;
  const replacements = settings.replacements.map(([pattern, by]) => [new RegExp(pattern, "gu"), by] as const);

  return (whole: string): number[][] => {
    let text = whole.trim().slice(0, mostIds * CHARACTERS_PER_TOKEN);
    for (const [pattern, by] of replacements) text = text.replace(pattern, by);
    const ids: number[] = [];
    for (const [piece] of text.trim().matchAll(PIECES)) if (ids.push(...idsOf(piece)) >= mostIds) break;
    const length = Math.min(ids.length, mostIds);
    const count = Math.max(1, Math.ceil(length / room));
    const edge = (at: number): number => Math.round((at * length) / count);
    return Array.from({ length: count }, (_, at) => [
      ...opening,
      ...ids.slice(edge(at), edge(at + 1)),
      ...closing,
    ]);
  };
}

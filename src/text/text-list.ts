import { concatenate } from "../compute/arrays.js";

/** Many strings of which few are ever read. As bytes they cost nothing to load, and threads share them. */
export interface TextList {
  /** UTF-8. Text `t` is `bytes[starts[t]]` up to `bytes[starts[t + 1]]`. */
  bytes: Uint8Array;
  starts: Float64Array;
}

function bufferOf({ bytes }: TextList): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

export function listTexts(texts: readonly string[]): TextList {
  const starts = new Float64Array(texts.length + 1);
  for (let text = 0; text < texts.length; text++)
    starts[text + 1] = starts[text] + Buffer.byteLength(texts[text]);
  const list: TextList = { bytes: new Uint8Array(starts[texts.length]), starts };
  const buffer = bufferOf(list);
  for (let text = 0; text < texts.length; text++) buffer.write(texts[text], starts[text]);
  return list;
}

export function textAt(list: TextList, text: number): string {
  return bufferOf(list).toString("utf8", list.starts[text], list.starts[text + 1]);
}

export function joinTextLists(first: TextList, second: TextList): TextList {
  return {
    bytes: concatenate(Uint8Array, first.bytes, second.bytes),
    starts: concatenate(
      Float64Array,
      first.starts,
      second.starts.subarray(1).map((start) => start + first.bytes.length),
    ),
  };
}

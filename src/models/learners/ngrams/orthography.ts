/** Orthographic features of a text's opening: the capitals, digits and brackets that tokens leave behind. */
import { mixBits } from "../../../compute/random.js";
import { codeAt, DIGIT, HAN, kindAt, LETTER, SPACE } from "../../../text/characters.js";

/** A mark is a word's pattern of capitals, a digit, or any other character as it stands. */
const MOST_MARKS = 48;
const MOST_EDGED_WORDS = 12;
const EDGE_CHARACTERS = 5;
export const MOST_ORTHOGRAPHIC_KEYS: number = 2 * (MOST_MARKS + MOST_EDGED_WORDS);
const [EDGE, LOWER_CASE, CAPITALISED, CAPITALS, ANY_DIGIT] = [1, 2, 3, 4, 5];

type Add = (key: number, amount: number) => void;

function isCapital(text: string, at: number): boolean {
  return text.charCodeAt(at) <= 0x5a;
}

/** Tells `add` of each run of three and of four marks, with how much it counts. */
export function readMarks(text: string, add: Add): void {
  let [first, second, third] = [EDGE, EDGE, EDGE];
  for (let at = 0, marks = 0; at <= text.length && marks < MOST_MARKS; ) {
    const start = at++;
    const kind = start < text.length ? kindAt(text, start) : undefined;
    if (kind === SPACE) continue;
    let mark = kind === undefined ? EDGE : kind === DIGIT ? ANY_DIGIT : text.charCodeAt(start);
    if (kind === LETTER || kind === HAN) {
      while (at < text.length && kindAt(text, at) === kind) at++;
      if (!isCapital(text, start)) mark = LOWER_CASE;
      else mark = isCapital(text, at - 1) ? CAPITALS : CAPITALISED;
    }
    const three = mixBits(mixBits(second * 0x10001 + third) + mark);
    add(three | 1, 0.5);
    add(mixBits(three + first) | 1, 0.35);
    first = second;
    second = third;
    third = mark;
    marks++;
  }
}

function edgeKey(text: string, start: number, seed: number): number {
  let hash = seed;
  for (let at = start; at < start + EDGE_CHARACTERS; at++)
    hash = Math.imul(hash ^ ((at >= 0 && codeAt(text, at)) || EDGE), 0x01000193);
  return mixBits(hash) | 1;
}

/** The same for the characters around both ends of the first words, as typed: they tell "SEC" from "sec". */
export function readWordEdges(text: string, add: Add): void {
  for (let start = 0, words = 0; start < text.length && words < MOST_EDGED_WORDS; words++) {
    const space = text.indexOf(" ", start);
    const end = space < 0 ? text.length : space;
    add(edgeKey(text, start - 1, 5), 0.4);
    add(edgeKey(text, end - 3, 77), 0.35);
    start = end + 1;
  }
}

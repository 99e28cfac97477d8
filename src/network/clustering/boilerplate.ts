/** Finds the clauses that an outlet adds to stories of any subject, such as a sign-off or a plea to subscribe. */
import { mixBits } from "../../compute/random.js";
import { isPunctuation } from "../../text/scanner.js";
import type { TokenTable } from "../../text/token-table.js";

const FEWEST_TOKENS = 2;
const FEWEST_STORIES = 5;
/** How many pairs of the stories that share a clause are compared. */
const PAIRS_JUDGED = 8;
/** Two stories are unrelated if they share one term at most, or less than this part of the terms outside their repeated clauses. */
const LEAST_OVERLAP = 0.1;
const MOST_RELATED_PAIRS = 0.3;

interface Clauses {
  count: number;
  hashes: Uint32Array;
  stories: Int32Array;
  starts: Int32Array;
  ends: Int32Array;
}

function clausesOf({ vocabulary, ids, starts }: TokenTable): Clauses {
  const isBreak = Uint8Array.from(vocabulary, (word) => Number(isPunctuation(word)));
  let most = starts.length;
  for (let at = 0; at < ids.length; at++) most += isBreak[ids[at]];
  const clauses: Clauses = {
    count: 0,
    hashes: new Uint32Array(most),
    stories: new Int32Array(most),
    starts: new Int32Array(most),
    ends: new Int32Array(most),
  };
  for (let story = 0; story + 1 < starts.length; story++) {
    for (let start = starts[story], end = start; start < starts[story + 1]; start = ++end) {
      let hash = 0;
      for (; end < starts[story + 1] && !isBreak[ids[end]]; end++) hash = mixBits(hash + ids[end] + 1);
      if (end - start < FEWEST_TOKENS) continue;
      clauses.hashes[clauses.count] = hash;
      clauses.stories[clauses.count] = story;
      clauses.starts[clauses.count] = start;
      clauses.ends[clauses.count++] = end;
    }
  }
  return clauses;
}

/** The places in `clauses` of each one that many stories have. */
function repeatedClauses({ count, hashes }: Clauses): number[][] {
  const sorted = hashes.slice(0, count).sort();
  const repeated = new Map<number, number[]>();
  for (let at = FEWEST_STORIES - 1; at < count; at++)
    if (sorted[at] === sorted[at - FEWEST_STORIES + 1] && sorted[at] !== sorted[at + 1])
      repeated.set(sorted[at], []);
  for (let clause = 0; clause < count; clause++) repeated.get(hashes[clause])?.push(clause);
  return [...repeated.values()];
}

/**
 * Sets to −1 the `terms` of each repeated clause whose stories have little else in common.
 * A headline that several outlets ran, or a name, comes with other shared words, and so stays.
 */
export function dropBoilerplate(tokens: TokenTable, terms: Int32Array): void {
  const clauses = clausesOf(tokens);
  const repeated = repeatedClauses(clauses);
  const blank = (target: Int32Array, places: readonly number[]): void => {
    for (const clause of places) target.fill(-1, clauses.starts[clause], clauses.ends[clause]);
  };
  const unrepeated = terms.slice();
  for (const places of repeated) blank(unrepeated, places);
  // Each term is marked with the last reading that met it.
  const marks = new Int32Array(terms.reduce((most, term) => Math.max(most, term), 0) + 1);
  let reading = 1;
  /** How many distinct terms a clause's story has outside its repeated clauses, and how many of them the last story read had. */
  const readRest = (clause: number): [size: number, shared: number] => {
    const story = clauses.stories[clause];
    let [size, shared] = [0, 0];
    reading++;
    for (let at = tokens.starts[story]; at < tokens.starts[story + 1]; at++) {
      const term = unrepeated[at];
      if (term < 0 || marks[term] === reading) continue;
      size++;
      if (marks[term] === reading - 1) shared++;
      marks[term] = reading;
    }
    return [size, shared];
  };
  for (const places of repeated) {
    const half = places.length >> 1;
    const step = Math.ceil(half / PAIRS_JUDGED);
    let [pairs, related] = [0, 0];
    for (let at = 0; at < half; at += step, pairs++) {
      const [[size], [otherSize, shared]] = [readRest(places[at]), readRest(places[at + half])];
      const fewer = Math.min(size, otherSize);
      if (shared >= Math.max(Math.min(2, fewer), LEAST_OVERLAP * fewer)) related++;
    }
    if (related <= MOST_RELATED_PAIRS * pairs) blank(terms, places);
  }
}

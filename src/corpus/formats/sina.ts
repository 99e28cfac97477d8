/** The Sina news corpus as published: `id ⇥ Total:12 感动:3 … ⇥ text`, one article a line. */
import { InputError } from "../../base/errors.js";
import type { Lines } from "../source.js";
import { isIsoTime } from "../validate.js";
import { rowsOfLines } from "./plain.js";
import type { Row } from "./rows.js";

/** The English names that the literature gives to Sina's buttons. */
const LABELS: Map<string, string> = new Map([
  ["感动", "touching"],
  ["同情", "empathy"],
  ["无聊", "boredom"],
  ["愤怒", "anger"],
  ["搞笑", "amusement"],
  ["难过", "sadness"],
  ["新奇", "surprise"],
  ["温馨", "warmness"],
  ["震惊", "shock"],
]);

const ARTICLE = /^([^\t]*)\t *Total:\d+ ([^\t]*)(?:\t(.*))?$/is;
const VOTE = /^([^:]+):(.+)$/;
const ID_WITH_TIME = /^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)_.*/;

/** Looser than the format, so that a damaged copy is refused rather than read as plain text. */
export function looksLikeSina(start: string): boolean {
  return /[\t,;]["\s]*Total:\d+\s[^\s:]{1,20}:\d/i.test(start.slice(0, 4096));
}

function parseArticle(line: string): Row["values"] | undefined {
  const [, rawId, counts, text = ""] = ARTICLE.exec(line) ?? [];
  // Words where the id should be mean that the columns are in another order.
  if (rawId === undefined || /\S\s+\S|\p{Script=Han}{8}/u.test(rawId)) return undefined;
  const votes: [string, string][] = [];
  for (const pair of counts.trim().split(/\s+/)) {
    const [, label, count] = VOTE.exec(pair) ?? [];
    if (label === undefined) return undefined;
    votes.push([LABELS.get(label) ?? label, count]);
  }
  const id = rawId.trim();
  const time = id.replace(ID_WITH_TIME, "$1-$2-$3T$4:$5:00+08:00");
  return { id, time: isIsoTime(time) ? time : null, text: text.trim(), votes: Object.fromEntries(votes) };
}

export function sinaRows(batches: AsyncIterable<Lines>, name: string): AsyncGenerator<Row[]> {
  return rowsOfLines(batches, (line, place, rows) => {
    const values = parseArticle(line);
    if (!values) {
      throw new InputError(
        `${name}, line ${place}: not a line of the Sina format. ` +
          'Write an id, "Total:3 感动:1 …" and the text, in that order, with tabs between them.',
      );
    }
    rows.push({ place, values });
  });
}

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

const ARTICLE = /^([^\t]*)\t *Total:\d+ ([^\t]*)(?:\t([^\t]*))?$/i;
/** What a damaged article still has, and a title or a header has not: a numeric id, or votes. */
const TRACE_OF_ARTICLE = /^\W*\d[\d_]*"?[\t,;]|(?:Total|\p{Script=Han}):\d+\s/iu;
const VOTE = /^([^:]+):(.+)$/;
const ID_WITH_TIME = /^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)_.*/;

/** Looser than the format, so that a damaged copy is refused rather than read as plain text. */
export function looksLikeSina(start: string): boolean {
  return /[\t,;]["\s]*Total:\d+\s[^\s:]{1,20}:\d/i.test(start.slice(0, 4096));
}

function parseArticle(line: string): Row["values"] | undefined {
  const [, rawId, counts, text = ""] = ARTICLE.exec(line.trimEnd()) ?? [];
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
  let isAboveArticles = true;
  return rowsOfLines(batches, (line, place, rows) => {
    const values = parseArticle(line);
    isAboveArticles &&= !values && !TRACE_OF_ARTICLE.test(line);
    if (isAboveArticles) return;
    if (!values) {
      throw new InputError(
        `${name}, line ${place}: not a line of the Sina format. ` +
          'Write three columns with tabs between them: an id, "Total:3 感动:1 …" and the text, in that order.',
      );
    }
    rows.push({ place, values });
  });
}

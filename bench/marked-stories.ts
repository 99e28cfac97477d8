/**
 * News stories of the Facebook sets, each marked by a pattern on a post's title and text. The patterns are
 * model-labelled. The events' constants were chosen on `TUNING` alone.
 */
import { type Document, fullText } from "../src/corpus/document.js";

export interface MarkedSet {
  file: string;
  /** The rows taken: from the first day up to the second, and then every so many. */
  slice?: [from: string, before: string, stride: number];
  patterns: string[];
}

export const TEST: MarkedSet[] = [
  {
    file: "facebook-2016/test.jsonl",
    patterns: [
      "egypt ?air|ms804|flight 804",
      "harambe|gorilla|cincinnati zoo",
      "hiroshima",
      "morley safer",
      "baylor|ken starr",
      "amber heard|depp.*(wife|divorce|abuse|restraining)",
      "mansou?r|taliban",
      "everest",
      "freddie gray|edward nero",
      "chewbacca",
      "cosby",
      "thiel|gawker",
      "spelling bee",
    ],
  },
  {
    file: "facebook-2017/test.jsonl.gz",
    patterns: [
      "jong.?nam|half.brother|\\bvx\\b|malaysia.*korea|korea.*malaysia",
      "trappist|exoplanet|earth.(size|like).*planets|(seven|7) .*planets",
      "transgender.*(bathroom|restroom|student|guid|protection)|(bathroom|restroom|guid|protection).*transgender",
      "dakota access|standing rock|dapl|dakota.*(pipeline|camp)",
      "olathe|kuchibhotla|kansas.*(bar\\b|indian)|indian.*kansas",
      "perez|ellison|\\bdnc\\b|democratic national committee",
      "paxton",
      "de ?lima",
      "ranieri",
      "correspondents.*dinner",
      "colmes",
      "ali jr|muhammad ali",
    ],
  },
];

export const TUNING: MarkedSet[] = [
  {
    file: "facebook-2016/train.jsonl",
    slice: ["2016-03-10", "2016-03-30", 1],
    patterns: [
      "^(?!.*abdeslam).*(brussels|zaventem|belgium.*(attack|terror|bomb))",
      "merrick|garland|(supreme court|scotus).*(nomin|pick)",
      "hogan|gawker",
      "lahore|pakistan.*(easter|bomb|attack|blast)",
      "nancy.*reagan",
      "warmbier|north korea.*student|student.*north korea",
      "sinatra",
      "duncan smith",
      "phife",
      "shandling",
      "rob ford",
      "patty duke",
      "hijack",
      "lewandowski|michelle fields|trump.*campaign manager",
      "cuba|havana|castro",
      "karadzic",
      "sea ?world",
      "flint|snyder",
      "abdeslam",
      "flydubai|rostov|(plane|airliner|jet).*crash.*russia",
      "ankara|turk.*capital",
      "ivory coast",
      "palmyra",
      "keith emerson",
      "mother teresa",
      "sharapova",
      "\\btay\\b|microsoft.*bot",
      "bald eagle|eaglet",
      "boaty",
    ],
  },
  {
    file: "facebook-2016/train.jsonl",
    slice: ["2016-04-01", "2016-05-15", 3],
    patterns: [
      "\\bprince\\b(?! (william|harry|george|charles|philip))",
      "panama|mossack|offshore",
      "mcmurray|alberta|canad.*wildfire",
      "leicester",
      "tubman",
      "ecuador",
      "haggard",
      "chyna",
      "hastert",
      "sadiq",
      "zimmerman",
      "rousseff|brazil.*impeach",
      "doris roberts",
      "curt schilling",
      "fiorina",
      "lemonade",
      "kobe",
      "villanova",
      "el chapo",
      "nyquist|kentucky derby",
    ],
  },
  {
    file: "facebook-2017/train.jsonl.gz",
    slice: ["2017-02-16", "2017-02-22", 1],
    patterns: [
      "sweden|swedish",
      "yiannopoulos|\\bmilo\\b",
      "mccorvey|jane roe",
      "pruitt",
      "harward",
      "mcmaster",
      "churkin|russia.*ambassador.*(die|dead)",
      "essendon|melbourne.*(plane|crash)|(plane|crash).*(melbourne|australia)",
      "acosta.*labor|labor.*acosta",
      "lasca[nñ]as|davao death",
      "monopoly",
      "sehwan|qalandar|shrine.*pakistan|pakistan.*shrine",
      "jong.?nam|half.brother|malaysia.*korea|korea.*malaysia",
      "national guard",
      "david cassidy",
      "cobain",
      "vickerman",
      "without ?immigrants",
      "tanay",
      "spacex",
      "zealandia|(new|hidden|lost|eighth|8th) continent",
      "famine",
      "mosul",
      "jolie",
      "le pen",
      "lohan",
      "\\buber\\b",
      "jewish.*(cent|cemetery)|\\bjcc|anti.?semit",
      "abdel.rahman|blind sheik",
    ],
  },
  {
    file: "facebook-2017/train.jsonl.gz",
    slice: ["2017-02-08", "2017-02-14", 1],
    patterns: [
      "^(?!.*jarreau).*grammy",
      "oroville|california.* dam\\b|\\bdam\\b.*california",
      "coretta|warren|sessions",
      "nordstrom|ivanka.*(brand|line|products|stuff)",
      "rayos|guadalupe|(arizona|mesa|phoenix).*(mother|mom|woman).*deport",
      "surigao",
      "sandusky",
      "north korea.*missile|missile.*north korea",
      "\\babe\\b|japanese prime",
      "trudeau",
      "flynn",
      "stephen miller",
      "gorsuch",
      "ancona|(kkk|klan).*(leader|wizard)",
      "whales.*(strand|beach)|(strand|beach).*whales",
      "jarreau",
      "oakley",
      "9th circuit|ninth circuit|appeals court|court of appeals|see you in court|travel ban",
      "ilitch",
      "mnuchin",
      "bafta",
      "sasikala|panneerselvam",
      "devos",
      "playboy",
      "rosling",
      "lambie",
    ],
  },
];

/** A pattern that marks fewer posts is not scored. */
const FEWEST_POSTS = 5;

export function rowsOf({ slice }: MarkedSet, documents: Document[]): Document[] {
  if (!slice) return documents;
  const [from, before, stride] = slice;
  return documents
    .filter(({ time = "" }) => time >= from && time < before)
    .filter((_, row) => row % stride === 0);
}

/** The ids of each story's posts. */
export function markStories({ patterns }: MarkedSet, documents: Document[]): Set<string>[] {
  const texts = documents.map((document) =>
    fullText(document)
      .replace(/https?:\S+/g, "")
      .replace(/\s+/g, " "),
  );
  return patterns
    .map((pattern) => new RegExp(pattern, "i"))
    .map((pattern) => new Set(documents.filter((_, row) => pattern.test(texts[row])).map(({ id }) => id)))
    .filter(({ size }) => size >= FEWEST_POSTS);
}

/** The F1 of the group that matches a story best. */
export function bestF1(story: Set<string>, groups: string[][]): number {
  return groups.reduce(
    (best, ids) => Math.max(best, (2 * ids.filter((id) => story.has(id)).length) / (ids.length + story.size)),
    0,
  );
}

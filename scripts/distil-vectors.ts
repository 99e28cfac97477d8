/**
 * `tsx scripts/distil-vectors.ts DATA_FOLDER` writes the embedded word vectors to `models/`.
 * `models/vectors.md` explains the method. No label is read.
 */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { quantile, range } from "../src/compute/arrays.js";
import { Random } from "../src/compute/random.js";
import { fullText } from "../src/corpus/document.js";
import { readCorpus } from "../src/corpus/read.js";
import { isEmoji } from "../src/text/emoji.js";
import { type TokenTable, TokenTableBuilder } from "../src/text/token-table.js";
import { tokenize } from "../src/text/tokenizer.js";
import { embeddedPath } from "../src/vectors/embedded.js";
import { E5_SMALL, MULTILINGUAL_MINILM } from "../src/vectors/encoder/index.js";
import { MOOD_DIMENSIONS, moodsOf } from "./distil-vectors/moods.js";
import { fillGaps, principalComponents, type Rows, sideBySide } from "./distil-vectors/rows.js";
import { encoderView, usageView } from "./distil-vectors/views.js";
import {
  blend,
  commonest,
  dictionaryShares,
  sharesIn,
  type Vocabulary,
} from "./distil-vectors/vocabulary.js";
import { importanceOf, WHITENING, weighted } from "./distil-vectors/weighting.js";

const ENGLISH_FILES: string[] = [
  "facebook-2016/train.jsonl",
  "facebook-2016/other-pages.jsonl.gz",
  "goemotions/train.jsonl",
  "reddit-topics/train.jsonl.gz",
  "brighter/en-train.jsonl",
];
const CHINESE_FILES: string[] = ["sina-2012/february.jsonl", "brighter/zh-train.jsonl"];
const ENGLISH_WORDS = 44_000;
const CHINESE_WORDS = 38_000;
const DIMENSIONS = 128;
/** The share of numbers that are clipped, so that a few large ones do not coarsen the rest. */
const CLIPPED_SHARE = 1e-4;

async function readTexts(files: string[]): Promise<string[]> {
  const corpora = await Promise.all(files.map((file) => readCorpus(join(process.argv[2], file))));
  return corpora.flat().map(fullText);
}

function tableOf(texts: string[]): TokenTable {
  const builder = new TokenTableBuilder();
  for (const text of new Random(1).shuffle([...texts])) builder.add(tokenize(text, "standard"));
  return builder.build();
}

function write(language: "en" | "zh", words: string[], rows: Rows): void {
  const peak = quantile(rows.values.map(Math.abs).sort(), 1 - CLIPPED_SHARE);
  const bytes = Int8Array.from(rows.values, (value) =>
    Math.round(127 * Math.max(-1, Math.min(1, value / peak))),
  );
  writeFileSync(embeddedPath(language, "txt"), `${words.join("\n")}\n`);
  writeFileSync(embeddedPath(language, "bin"), bytes);
}

async function distilEnglish(): Promise<Vocabulary> {
  // The joint test of topic and emotion is drawn from the posts that have a hashtag.
  const posts = [...new Set(await readTexts(["emoji-posts/posts.jsonl.gz"]))].filter(
    (post) => !/[#＃]/.test(post),
  );
  const table = tableOf([...(await readTexts(ENGLISH_FILES)), ...posts]);
  const vocabulary = commonest(sharesIn(table, 5), ENGLISH_WORDS);
  const usage = await usageView(vocabulary, table, {
    dimensions: 96,
    window: 6,
    minCount: 5,
    epochs: 5,
    sample: 1e-4,
  });
  const { rows, known } = await encoderView(vocabulary, E5_SMALL);
  const features = sideBySide(fillGaps(rows, known, usage.rows).unit(), usage.rows);
  const meanings = principalComponents(
    features,
    importanceOf(vocabulary),
    DIMENSIONS - MOOD_DIMENSIONS,
    WHITENING,
  );
  const moods = moodsOf(posts, vocabulary, features, usage.rows);
  write("en", [...vocabulary.keys()], sideBySide(weighted(meanings.unit(), vocabulary), moods));
  return vocabulary;
}

async function distilChinese(english: Vocabulary): Promise<void> {
  const table = tableOf(await readTexts(CHINESE_FILES));
  const emoji = new Map([...english].filter(([word]) => isEmoji(word)));
  const vocabulary = commonest(
    blend([
      [sharesIn(table, 2), 0.5],
      [dictionaryShares(), 0.5],
      [emoji, 0.005],
    ]),
    CHINESE_WORDS,
  );
  const usage = await usageView(vocabulary, table, {
    dimensions: 48,
    window: 10,
    minCount: 3,
    epochs: 15,
    sample: 1e-4,
  });
  const { rows, known } = await encoderView(vocabulary, MULTILINGUAL_MINILM);
  // The corpus is small, so its evidence counts for less than the encoder's.
  const features = sideBySide(
    fillGaps(rows, known, usage.rows).unit(),
    fillGaps(usage.rows, usage.known, rows).unit(0.7),
  );
  const meanings = principalComponents(features, importanceOf(vocabulary), DIMENSIONS, WHITENING);
  const words = [...vocabulary.keys()];
  const kept = range(words.length).filter((word) => known[word] || usage.known[word]);
  write(
    "zh",
    kept.map((word) => words[word]),
    weighted(meanings.unit(), vocabulary).pick(kept),
  );
}

await distilChinese(await distilEnglish());

/**
 * `tsx scripts/build-word-lists.ts DATA_FOLDER` writes the tokenizer's tables to `models/words/`.
 * Stored models depend on them, so a rebuild from other sources needs a new tokenizer name.
 */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { packagePath, requireDependency } from "../src/base/package.js";
import { sum } from "../src/compute/arrays.js";
import { simplifiedCodes } from "../src/text/chinese.js";

const ENGLISH_SOURCES: string[] = [
  "facebook-2016/train.jsonl",
  "facebook-2016/other-pages.jsonl.gz",
  "reddit-topics/train.jsonl.gz",
  "goemotions/train.jsonl",
  "emoji-posts/posts.jsonl.gz",
];
const ENGLISH_WORDS = 30_000;
/** Added to each word's cost, so that a name is not read as a string of tiny common words. */
const ENGLISH_SURCHARGE = 15;
/** jieba gives a count of 3 or less to 200,000 phrases and names, which are better read as their parts. */
const LEAST_CHINESE_COUNT = 4;
/** Everyday words of the web and of feeling that jieba's dictionary lacks or counts too low. */
const NEWER_CHINESE: string[] =
  `微博 微信 抖音 博主 网红 网购 点赞 吐槽 给力 坑爹 无语 离谱 靠谱 脑残 奇葩 土豪 卧槽
  吓死 笑死 暖心 泪目 破防 内卷 躺平 酒驾 醉驾 高铁 新冠 核酸 雾霾 快递 外卖 颜值 闺蜜 官宣 热搜 搞笑`.split(
    /\s+/,
  );
const NEWER_CHINESE_COUNT = 300;

function write(name: string, content: string): void {
  writeFileSync(packagePath("models", "words", `${name}.txt`), `${content}\n`);
}

/** In the form that `WordList` reads. Of two words with one key, the commoner gives the spelling. */
function writeList(
  name: string,
  counts: [string, number][],
  keyOf: (word: string) => string,
  surcharge: number,
): void {
  const total = sum(counts.map(([, count]) => count));
  const lines = new Map<string, Map<string, string>>();
  for (const [word, count] of counts.toSorted((a, b) => a[1] - b[1])) {
    const key = keyOf(word);
    const spelling = key === word || word.length === 1 ? "" : `:${word}`;
    const line = lines.get(key[0]) ?? new Map<string, string>();
    lines.set(
      key[0],
      line.set(key, `${key}:${Math.round(surcharge - 10 * Math.log(count / total))}${spelling}`),
    );
  }
  const sorted = Array.from(lines.values(), (line) => [...line.values()].sort().join(" ")).sort();
  write(name, sorted.join("\n"));
}

async function openccTable(name: string): Promise<[string, string][]> {
  const table: string = (await import(`opencc-js/dict/${name}`)).default;
  return table.split("|").map((entry) => entry.split(" ") as [string, string]);
}

async function writeSimplified(): Promise<void> {
  const standard = new Map(await openccTable("TSCharacters"));
  const regional = new Map([
    ...(await openccTable("TWVariantsRev")),
    ...(await openccTable("HKVariantsRev")),
  ]);
  // In Taiwan 么 can stand for 幺, but nearly every 么 is the one in 什么.
  regional.delete("么");
  regional.set("妳", "你");
  const once = (character: string): string => {
    const usual = regional.get(character) ?? character;
    return standard.get(usual) ?? usual;
  };
  const pairs = [...new Set([...standard.keys(), ...regional.keys()])].map((from) => from + once(once(from)));
  write(
    "simplified",
    pairs
      .filter((pair) => pair.length === 2 && pair[0] !== pair[1])
      .sort()
      .join(""),
  );
}

function writeChinese(): void {
  const counts = new Map<string, number>();
  for (const line of readFileSync(requireDependency.resolve("@node-rs/jieba/dict.txt"), "utf8").split("\n")) {
    const [word, count] = line.split(" ");
    if (/^[\u4e00-\u9fff]{1,4}$/.test(word) && Number(count) >= LEAST_CHINESE_COUNT)
      counts.set(word, Number(count));
  }
  for (const word of NEWER_CHINESE) counts.set(word, Math.max(counts.get(word) ?? 0, NEWER_CHINESE_COUNT));
  const simplify = (character: string): string =>
    String.fromCharCode(simplifiedCodes()[character.charCodeAt(0)] || character.charCodeAt(0));
  writeList("chinese", [...counts], (word) => word.replace(/./g, simplify), 0);
}

function writeEnglish(dataFolder: string): void {
  const counts = new Map<string, number>();
  for (const source of ENGLISH_SOURCES) {
    const bytes = readFileSync(join(dataFolder, source));
    for (const line of String(source.endsWith(".gz") ? gunzipSync(bytes) : bytes)
      .trim()
      .split("\n")) {
      const { title = "", text }: { title?: string; text: string } = JSON.parse(line);
      const prose = `${title} ${text}`
        .toLowerCase()
        .replace(/https?:\S+|\br\/\w+|[#@&]\w+|['’]s\b|['’]/g, "");
      for (const word of new Set(prose.match(/[\p{L}\d]+/gu))) counts.set(word, (counts.get(word) ?? 0) + 1);
    }
  }
  const words = [...counts].filter(([word]) => /^(?:a|i|[a-z]{2,20})$/.test(word) && !/(.)\1\1/.test(word));
  writeList("english", words.sort((a, b) => b[1] - a[1]).slice(0, ENGLISH_WORDS), String, ENGLISH_SURCHARGE);
}

await writeSimplified();
writeChinese();
writeEnglish(process.argv[2]);

/** The rows that the cards score the built-ins on. Nothing trains on them. */
import { join } from "node:path";
import { silentReporter } from "../../src/base/reporter.js";
import type { Document } from "../../src/corpus/document.js";
import { readCorpus } from "../../src/corpus/read.js";
import { type BuiltInTask, languagesFor } from "../../src/inference/languages.js";
import { nameOfLanguage } from "../../src/text/language.js";

export interface TestSet {
  title: string;
  language: string;
  rows: Document[];
  /** What follows the built-in's name for each tier that is scored. */
  tiers: string[];
}

const [DEFAULT, WITH_FAST, EVERY_TIER] = [[""], ["", "-fast"], ["", "-fast", "-accurate"]];
/** THUCNews' sections that are one of ours. */
const SECTIONS: Record<string, string> = {
  finance: "business",
  stocks: "business",
  sports: "sport",
  entertainment: "entertainment",
  education: "society",
  science: "technology",
};
/** A BRIGHTER row's id starts with its language's code in ISO 639-3. */
const BRIGHTER_CODES: Record<string, RegExp> = {
  zh: /^chn/,
  es: /^esp/,
  pt: /^pt/,
  de: /^deu/,
  ru: /^rus/,
  ar: /^ar/,
  hi: /^hin/,
  mr: /^mar/,
  ro: /^ron/,
  sv: /^swe/,
  uk: /^ukr/,
};

export async function testSetsFor(task: BuiltInTask, folder: string): Promise<TestSet[]> {
  const read = (file: string): Promise<Document[]> =>
    readCorpus(join(folder, file), { reporter: silentReporter });
  const set = (title: string, language: string, rows: Document[], tiers: string[]): TestSet => ({
    title,
    language,
    rows,
    tiers,
  });
  if (task === "reactions") {
    const pageless = async (file: string): Promise<Document[]> =>
      (await read(file)).map(({ audience, ...post }) => post);
    const posts = await pageless("facebook-2016/test.jsonl");
    const headlines = posts.flatMap(({ title, ...post }) => (title ? [{ ...post, text: title }] : []));
    return [
      set("Facebook, from 15 May 2016", "en", posts, EVERY_TIER),
      set("Their headlines alone", "en", headlines, WITH_FAST),
      set("Facebook, from 22 February 2017", "en", await pageless("facebook-2017/test.jsonl.gz"), WITH_FAST),
      set("The same, given each post's page", "en", await read("facebook-2017/test.jsonl.gz"), WITH_FAST),
      set("French Facebook posts, 2016 and 2017", "fr", await read("facebook-2017/french.jsonl"), DEFAULT),
      set(
        "Portuguese Facebook posts, January 2022",
        "pt",
        await read("facebook-2022/portuguese.jsonl"),
        DEFAULT,
      ),
      set("Sina's articles of March 2012", "zh", await read("sina-2012/march.jsonl"), WITH_FAST),
    ];
  }
  if (task === "emotions") {
    const tweets = (await read("tweeteval-emotion/test.jsonl")).filter(({ label }) => label !== "optimism");
    const brighter = await read("brighter/languages-dev.jsonl.gz");
    const languages = languagesFor(task).filter((language) => language in BRIGHTER_CODES);
    return [
      set("GoEmotions' test comments", "en", await read("goemotions/test.jsonl"), EVERY_TIER),
      set("TweetEval's angry, joyful and sad tweets", "en", tweets, EVERY_TIER),
      ...languages.map((language) =>
        set(
          `BRIGHTER's ${nameOfLanguage(language)} development rows`,
          language,
          brighter.filter(({ id }) => BRIGHTER_CODES[language].test(id)),
          language === "zh" ? WITH_FAST : DEFAULT,
        ),
      ),
    ];
  }
  if (task === "topics") {
    return [
      set("X-Topic's tweets", "en", await read("x-topic/test.jsonl"), EVERY_TIER),
      set("Reddit's test posts", "en", await read("reddit-topics/test.jsonl.gz"), WITH_FAST),
    ];
  }
  const headlines = (await read("chinese-topics/thucnews-test.jsonl")).flatMap(({ label = "", ...row }) =>
    label in SECTIONS ? [{ ...row, label: SECTIONS[label] }] : [],
  );
  return [set("THUCNews' test headlines in five of the sections", "zh", headlines, WITH_FAST)];
}

/** The built-ins that forecast readers' reactions. */
import type { Document } from "../../src/corpus/document.js";
import { dataOf } from "../../src/inference/built-ins.js";
import type { ModelData } from "../../src/models/contract.js";
import { CREDITS, type Sources, sample } from "./sources.js";
import { type BuiltIn, type Exam, learn, TEACHER } from "./workshop.js";

/** Sina's rows run the headline and the article together, segmented. A headline is about this many words. */
const HEADLINE_WORDS = 8;

function titlesOf(posts: Document[]): Document[] {
  return posts.flatMap(({ title, ...post }) => (title ? [{ ...post, text: title }] : []));
}

function headlinesOf(articles: Document[]): Document[] {
  return articles.map((article) => ({ ...article, text: article.text.split(" ", HEADLINE_WORDS).join(" ") }));
}

async function facebookExams(sources: Sources, mostTitles: number): Promise<Exam[]> {
  const posts = await sources.read("facebook-2016/test.jsonl");
  const longest = posts.toSorted((a, b) => b.text.length - a.text.length).slice(0, posts.length / 20);
  return [
    { title: "Facebook's test posts, from 15 May 2016", rows: posts },
    { title: "Their headlines alone", rows: sample(titlesOf(posts), mostTitles) },
    { title: "The longest twentieth of them", rows: longest },
  ];
}

async function sinaExams(sources: Sources): Promise<Exam[]> {
  const articles = await sources.read("sina-2012/march.jsonl");
  return [
    { title: "Sina's articles of March 2012", rows: articles },
    { title: `Their first ${HEADLINE_WORDS} words alone`, rows: headlinesOf(articles) },
  ];
}

async function sinaRows(sources: Sources): Promise<Document[]> {
  const articles = await sources.read("sina-2012/february.jsonl");
  return [...articles, ...headlinesOf(articles)];
}

async function otherPages(sources: Sources): Promise<Document[]> {
  const tested = new Set((await sources.read("facebook-2016/test.jsonl")).map(({ title }) => title));
  return (await sources.read("facebook-2016/other-pages.jsonl.gz")).filter(({ title }) => !tested.has(title));
}

const ENGLISH = {
  purpose:
    "Forecasts how Facebook readers would share their love, wow, haha, sad and angry among a story's reactions.",
  credits: [CREDITS.facebook],
  cautions: [
    "Its readers followed large American pages in the spring of 2016. Names carry what those readers felt then, above all in politics, and later people and events are unknown to it.",
    "A share is a share of reactions, not a count. It says nothing of reach, and likes are left out.",
    "Reactions are not always sincere: haha is often scorn.",
    "It learned from headlines with a line or two of comment. It reads a whole article, but leans on its opening, and no whole articles with votes were at hand to score that on.",
    "It repeats its readers' biases about groups of people. Do not use it to judge a person or to hide a story.",
  ],
};

const CHINESE = {
  purpose: "Forecasts how readers of Chinese news would vote among eight emotions.",
  credits: [CREDITS.sina],
  cautions: [
    "It learned from 547 articles, which is very few. Much of what it knows comes from word vectors, and its rarer emotions are seldom its first choice.",
    "Its readers were those of Sina's society pages in early 2012, where anger led the vote. Business, sport and world news are outside what it saw.",
    "The articles came with their function words removed, so it has learned little about negation. The tokenizer ignores the spaces in Chinese, so segmented and unsegmented text get the same forecast.",
  ],
};

export const REACTIONS: Record<`reactions-${"en" | "zh"}${"" | "-accurate"}`, BuiltIn> = {
  "reactions-en": {
    ...ENGLISH,
    training:
      "Posts of news pages, each with its headline again as a row of its own. It leans on the word weights of `emotions-en`, `topics-en` and a model of 34,000 posts from other pages.",
    async build(sources: Sources): Promise<ModelData> {
      const posts = await sources.read("facebook-2016/train.jsonl");
      const others = await otherPages(sources);
      const teachers = [dataOf("emotions-en"), dataOf("topics-en")];
      teachers.push(await learn(others, TEACHER));
      return learn([...posts, ...titlesOf(posts)], { features: 110_000, teachers });
    },
    exams: (sources: Sources) => facebookExams(sources, Number.POSITIVE_INFINITY),
  },
  "reactions-en-accurate": {
    ...ENGLISH,
    training:
      "Posts of news pages, read by the encoder and as words. It leans on the word weights of `emotions-en`, `topics-en` and a model of 34,000 posts from other pages.",
    async build(sources: Sources): Promise<ModelData> {
      const teachers = [
        dataOf("emotions-en"),
        dataOf("topics-en"),
        await learn(await otherPages(sources), TEACHER),
      ];
      return learn(await sources.read("facebook-2016/train.jsonl"), {
        features: 80_000,
        teachers,
        accurate: true,
      });
    },
    exams: (sources: Sources) => facebookExams(sources, 1500),
  },
  "reactions-zh": {
    ...CHINESE,
    training:
      "The articles of January and February, each with its opening words again as a row of its own. It leans on the word weights of `emotions-zh`.",
    build: async (sources: Sources) =>
      learn(await sinaRows(sources), { features: 45_000, teachers: [dataOf("emotions-zh")] }),
    exams: sinaExams,
  },
  "reactions-zh-accurate": {
    ...CHINESE,
    training: "The rows of `reactions-zh`, read by the encoder and as words.",
    build: async (sources: Sources) =>
      learn(await sinaRows(sources), { features: 40_000, teachers: [dataOf("emotions-zh")], accurate: true }),
    exams: sinaExams,
  },
};

/** What exports call their columns. */
import type { ReadOptions } from "../options.js";

export const ROLES = ["text", "title", "id", "time", "author", "audience", "link", "label"] as const;
export type Role = (typeof ROLES)[number];

const ITEM = "(?:status|post|tweet|article|story|news|doc|document|item|message|comment|review|video)";

function tiers(...patterns: string[]): RegExp[] {
  return patterns.map((pattern) => new RegExp(`^(?:${pattern})$`));
}

/** For each role, patterns over a name's words, from the surest to the least. */
const NAMES: Record<Role, RegExp[]> = {
  text: tiers(
    "text",
    "full text|fulltext|raw content",
    `(?:${ITEM} )?(?:text|message|body|content)s?|selftext|正文|内容|內容|文本|微博正文|微博内容`,
    "tweet|post|article|story|sentence|comment|review|document|utterance|caption|评论内容",
    `(?:${ITEM} |short )?(?:description|summary|abstract|excerpt|snippet|teaser)|摘要`,
  ),
  title: tiers(
    "title",
    `(?:${ITEM} )?(?:title|headline)s?|标题|標題|新闻标题`,
    "link name|link text|heading",
  ),
  id: tiers(
    "id",
    "id str",
    "(?:status|post|tweet) id",
    `${ITEM} id|guid|uuid|identifier|编号|編號`,
    "row id|序号",
  ),
  time: tiers(
    "time",
    `(?:${ITEM} )?(?:published|created|posted|publish|publication|creation|pub)(?: at| on| time| utc)?|发布时间`,
    "(?:date|time) (?:published|created|posted)|timestamp|date ?time|时间|時間",
    `(?:${ITEM} )?(?:published |created |posted |publish |publication |creation |pub ?)?date|post time|日期|发布日期`,
  ),
  author: tiers(
    "author",
    "(?:author |user )?(?:user ?name|screen ?name|handle)|作者|用户名|用户昵称",
    "(?:author|from) name|user|byline|account|用户",
    "(?:author|user|from) id|uid",
    "page name",
  ),
  audience: tiers(
    "audience",
    "(?:page|outlet|channel|publisher|publication|feed|subreddit)(?: name| title)?|媒体|频道",
    "(?:page|outlet|channel) id",
  ),
  link: tiers("link", `(?:${ITEM} )?(?:link|url)|链接|网址`, "permalink(?: url)?"),
  label: tiers(
    "labels?|标签|標籤",
    "(?:emotion|topic|category|class|sentiment|mood)(?: label|s)?|情绪|情感|类别|分类|主题",
  ),
};

/** How many of the ranks of `text` can mean nothing else. */
export const SUREST_TEXT_RANKS = 3;

/** Weibo's column of the people mentioned, which differs from the author's only in its punctuation. */
const MENTIONS = /^\s*[@＠]\s*用[户戶]/;

const SIDE_PART =
  /^(includes?|included|errors?|warnings?|paging|meta|metadata|entities|attachments?|embeds?|media|images?|photos?|links?|comments|repl(y|ies)|related|users?|authors?|account|profile|tags|categories)$/i;

/** Whether a JSON key holds what goes with a post, such as its author or its replies, and not the post. */
export function isSidePart(key: string): boolean {
  return SIDE_PART.test(key);
}

/** `numLoves`, `Num Loves ` and `num_loves` all have the words `num` and `loves`. */
export function wordsOf(name: string): string[] {
  const spaced = name.normalize("NFKC").replace(/([a-z])([A-Z])/g, "$1 $2");
  return spaced
    .toLowerCase()
    .split(/[\s!-/:-@[-`{-~]+/)
    .filter(Boolean);
}

/** The same for every spelling of a name. */
export function foldName(name: string): string {
  return wordsOf(name).join("") || name;
}

export function sameName(one: string, other: string): boolean {
  return foldName(one) === foldName(other);
}

/** 0 for the surest name of a role, more for the less sure, and -1 for any other name. */
export function rankOf(name: string, role: Role): number {
  if (MENTIONS.test(name)) return -1;
  const words = wordsOf(name).join(" ");
  return NAMES[role].findIndex((pattern) => pattern.test(words));
}

export function isNamedLike(name: string, role: "text" | "title"): boolean {
  return rankOf(name, role) >= 0;
}

/** `link` and `page` are left out: they are too common as words to mark a line as a header. */
export function roleOf(name: string): Role | undefined {
  return ROLES.find((role) => role !== "link" && role !== "audience" && rankOf(name, role) >= 0);
}

/** In place of a column's name: read nothing for this role. */
export const NO_COLUMN = "none";

/** Every column that the options ask for. */
export function namedColumns(options: ReadOptions): string[] {
  return [...ROLES, "votes" as const]
    .flatMap((role) => options[role] ?? [])
    .filter((name) => name !== NO_COLUMN);
}

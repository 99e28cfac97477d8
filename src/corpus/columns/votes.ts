/** Which columns count readers' reactions, and the label that each stands for. */
import { listed, RowError } from "../faults.js";
import { isRecord } from "../validate.js";
import { isCount } from "../values/counts.js";
import { parseCell, reactionList } from "../values/reactions.js";
import type { Column } from "./column.js";
import { roleOf, wordsOf } from "./names.js";

/** One column for each label, or one column that holds all the counts. */
export type VoteColumns = { each: [label: string, column: Column][] } | { all: Column };

function anyOf(words: string): RegExp {
  return new RegExp(`^(?:${words.trim().split(/\s+/).join("|")})$`, "u");
}

/** Words that say a column is a count, and not of what. */
const COUNTING: RegExp = anyOf(`
  num n nb number of count counts cnt total votes? reactions? reacts? emotions?
  scores? pct percent percentage prob probability intensity summary statistics stats metrics`);

/** What platforms measure. A table with these has many other numbers too, whatever they are called. */
const METRIC: RegExp = anyOf(`
  likes? liked shares? shared comments? repl(y|ies) retweets? reposts? reblogs? quotes? favou?rites? bookmarks? saves?
  views? viewed viewers? clicks? plays? impressions? reach reached engagements? engaged interactions? followers?
  following friends subscribers? fans upvotes? downvotes? ups downs overperforming forwards? visits? visitors?
  sessions? downloads? conversions? duration (milli)?seconds? secs? ms mins? minutes hours watch watched
  earnings? revenue costs? prices? spend spent budget amount paid usd eur gbp cny cpm cpc ctr ads?
  .*(点赞|转发|评论|阅读|分享|收藏|浏览|播放|时长|金额|收入).* 赞数?`);

/** Other numbers that tables carry beside the reactions. */
const BOOKKEEPING: RegExp = anyOf(`
  ratio rate rating rank ranking index idx row no ids? unnamed key version
  year month week day hour minute date time timestamp utc length len words? chars? characters tokens? size width height
  age page fold split batch weight confidence sum average avg mean all is has lat lon lng latitude longitude
  verified edited deleted pinned promoted sponsored boosted archived locked stickied gilded retweeted
  favou?rited updated modified scraped fetched crawled retrieved expected .*(总数|总计|合计).*`);

/** Only ever a hint, to tell reactions from other numbers. Any other name can be a label too. */
const FEELING: RegExp = anyOf(`
  love wow haha sad angry angrie care pride yay lol omg wtf cute anger joy fear surprise disgust trust happy afraid
  anticipation neutral positive negative funny hope shock shame guilt empathy boredom amusement optimism
  contempt confusion curiosity admiration gratitude relief grief excitement disappointment
  dont don t meh .{3,}(ed|ing|ful|ous|ness|gic) .*[感怒笑悲喜乐惊难怕爱哀情聊奇馨].* [☀-➿🌀-🫿].{0,4}`);

const ALL_VOTES = /^(votes|reactions?|emotions|(vote|reaction|emoji) counts)$/;
const SAYS_VOTES = /vote|react|emotion/;

function stemOf(name: string): string[] {
  return wordsOf(name).filter((word) => !COUNTING.test(word));
}

/** `num_loves` and `num_wows` have the same affix, `num`. */
function affixOf({ key }: Column): string {
  return wordsOf(key)
    .filter((word) => COUNTING.test(word))
    .join(" ");
}

/** In a path such as `feedback.sad.count`, the last step that says what is counted. */
function isFeeling({ key }: Column): boolean {
  const stem = key
    .split(".")
    .map(stemOf)
    .findLast((words) => words.length > 0);
  return stem?.every((word) => FEELING.test(word) || FEELING.test(word.replace(/s$/, ""))) ?? false;
}

export function mayBeFeeling(name: string): boolean {
  const stem = stemOf(name);
  return stem.length > 0 && !stem.some((word) => METRIC.test(word) || BOOKKEEPING.test(word));
}

/** Drops the words that all the names share or that only say "count", and plural endings. */
function labelColumns(columns: Column[]): VoteColumns {
  const stems = columns.map(({ key }) => (stemOf(key).length > 0 ? stemOf(key) : [key]));
  const isShared = (word: string): boolean =>
    stems.length > 1 && stems.every((stem) => stem.length > 1 && stem.includes(word));
  const names = stems.map((stem) => stem.filter((word) => !isShared(word)).join(" "));
  const arePlurals = columns.every((column, index) => affixOf(column) !== "" && /[^su]s$/.test(names[index]));
  const labels = names.map((name) => {
    const isPlural = arePlurals || (/[^su]s$/.test(name) && FEELING.test(name.slice(0, -1)));
    return isPlural ? name.slice(0, -1).replace(/rie$/, "ry") : name;
  });
  const clashing = columns.filter(
    (_, index) => labels.indexOf(labels[index]) !== labels.lastIndexOf(labels[index]),
  );
  if (clashing.length > 0) throw ambiguity(clashing, "these columns count the same label");
  return { each: columns.map((column, index) => [labels[index], column]) };
}

function ambiguity(columns: Column[], cause: string): RowError {
  return new RowError(
    `${cause}: ${listed(columns.map(({ name }) => name))}.\nName the reactions with --votes.`,
  );
}

export function holdsCounts({ samples }: Column): boolean {
  return 2 * samples.filter(isCount).length > samples.length;
}

function holdsAllVotes({ samples }: Column): boolean {
  return samples.map(parseCell).some((value) => {
    return isRecord(value) ? Object.values(value).some(isCount) : Boolean(reactionList(value)?.length);
  });
}

function holdsListsOf({ samples }: Column, isItem: (item: unknown) => boolean): boolean {
  const lists = samples.map(parseCell);
  return lists.every((list) => Array.isArray(list) && list.every(isItem)) && lists.flat().length > 0;
}

/** One list of reactions and one of their counts, read side by side. */
function parallelLists(columns: Column[]): VoteColumns | undefined {
  const counts = columns.filter((column) => holdsListsOf(column, isCount));
  const names = columns.filter((column) =>
    holdsListsOf(column, (item) => typeof item === "string" && !isCount(item)),
  );
  if (counts.length !== 1 || names.length !== 1) return undefined;
  const name = `${names[0].name} and ${counts[0].name}`;
  const read: Column["read"] = (row) => {
    const [labels, numbers] = [names[0], counts[0]].map((column) => parseCell(column.read(row)) || []);
    if (Array.isArray(labels) && Array.isArray(numbers) && labels.length === numbers.length) {
      return labels.map((label, index) => [label, numbers[index]]);
    }
    throw new RowError(`${listed([name], 80)} are not lists of one length. Correct the row.`);
  };
  return { all: { name, key: name, read, samples: [] } };
}

/** The votes in the columns that the user named. */
export function namedVotes(columns: Column[]): VoteColumns {
  if (columns.length === 1 && !holdsCounts(columns[0])) return { all: columns[0] };
  return (columns.length === 2 ? parallelLists(columns) : undefined) ?? labelColumns(columns);
}

function findCountColumns(columns: Column[], needsFeelings: boolean): VoteColumns | undefined {
  const named = columns.filter(({ key }) => mayBeFeeling(key) && roleOf(key) === undefined);
  const affixes = new Set(named.filter(holdsCounts).map(affixOf));
  const candidates = named.filter((column) => {
    const affix = affixOf(column);
    if (affix === "" && column.index === undefined && column.key.includes(".") && !isFeeling(column))
      return false;
    // A reaction whose first rows are empty or mistyped is still a reaction.
    const isUnproven = column.samples.length <= 2 || column.samples.some(isCount);
    const isScalar = !column.samples.some((value) => typeof value === "object");
    return (
      holdsCounts(column) ||
      (isUnproven && isScalar && (isFeeling(column) || (affix !== "" && affixes.has(affix))))
    );
  });
  const feelings = candidates.filter(isFeeling);
  const declared = candidates.filter((column) => SAYS_VOTES.test(affixOf(column)));
  const hasMetrics = columns.some(
    (column) => holdsCounts(column) && wordsOf(column.key).some((word) => METRIC.test(word)),
  );
  if (feelings.length < 2 && (needsFeelings || (hasMetrics && declared.length < 2))) return undefined;

  const clearest = [feelings, declared].find((group) => group.length > 1) ?? candidates;
  const usualAffixes = new Set(clearest.map(affixOf));
  const chosen = candidates.filter((column) => usualAffixes.has(affixOf(column)));
  if (chosen.length < 2 || !chosen.some(holdsCounts)) return undefined;
  // `votes_zing` beside `votes_sad` is a reaction. `region` beside `sad`, or `num_photos` beside `num_likes`, is in doubt.
  const hasUnknown = chosen.some((column) => !feelings.includes(column) && !declared.includes(column));
  const isOddOneOut = usualAffixes.has("") && 2 * feelings.length > chosen.length;
  if ((hasUnknown && (hasMetrics || isOddOneOut)) || (clearest === candidates && usualAffixes.size > 1)) {
    throw ambiguity(chosen, "it is not clear which of these columns count reactions");
  }
  return labelColumns(chosen);
}

/** With `needsFeelings`, as when the rows have a label to learn instead, only clear reactions count. */
export function findVotes(columns: Column[], needsFeelings: boolean): VoteColumns | undefined {
  const all =
    columns.find((column) => column.key === "votes" && !holdsCounts(column)) ??
    columns.find((column) => ALL_VOTES.test(wordsOf(column.key).join(" ")) && holdsAllVotes(column));
  if (all) return { all };
  const lists = columns.filter(({ key }) => /vote|react|emoji|count/i.test(key));
  return parallelLists(lists) ?? findCountColumns(columns, needsFeelings);
}

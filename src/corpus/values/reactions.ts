/** A post's reactions in one value: an object of counts, a list of emoji with theirs, or either written in a cell. */
import { valueAt } from "../columns/path.js";
import { isRecord } from "../validate.js";
import { isCount } from "./counts.js";

export type Reaction = [label: string, count: unknown];

const NAME_PATHS: string[] = [
  "emoji.name",
  "emoji",
  "reaction.emoticon",
  "emoticon",
  "reaction",
  "name",
  "label",
];
const COUNT_PATHS: string[] = ["count", "total_count", "votes", "total", "value"];
/** Telegram's stars are money, and its custom emoji have only a file for a name. */
const NAMELESS_TYPES: string[] = ["paid", "custom_emoji", "empty"];
const WRITTEN_REACTION = /^\s*(\S+) ?\((\d+)\)\s*$/;
const EMOJI_VARIANT = /\ufe0f|(?<=.)\p{Emoji_Modifier}|::skin-tone-\d/gu;

/** JSON, or what Python prints for the same value. Anything else comes back as it was. */
export function parseCell(cell: unknown): unknown {
  if (typeof cell !== "string" || !/^\s*[[{]/.test(cell)) return cell;
  try {
    return JSON.parse(cell.includes('"') ? cell : cell.replaceAll("'", '"'));
  } catch {
    return cell;
  }
}

/** Null for an item that is known to count no feeling, and undefined for one that is not understood. */
function reactionOf(item: unknown): Reaction | null | undefined {
  if (typeof item === "string") item = WRITTEN_REACTION.exec(item)?.slice(1);
  if (Array.isArray(item))
    return typeof item[0] === "string" && item.length === 2 ? [item[0], item[1]] : undefined;
  if (!isRecord(item)) return undefined;
  if (NAMELESS_TYPES.some((type) => type === item.type)) return null;
  const name = [...NAME_PATHS, "type"]
    .map((path) => valueAt(item, path))
    .find((value) => typeof value === "string");
  const count = COUNT_PATHS.map((path) => item[path]).find((value) => value !== undefined);
  return name === undefined || count === undefined ? undefined : [name, count];
}

/** Undefined unless the value is a list of reactions. An emoji's skin tones and spellings are counted as one. */
export function reactionList(value: unknown): Reaction[] | undefined {
  const items = typeof value === "string" ? value.split(",") : value;
  if (!Array.isArray(items)) return undefined;
  const counts = new Map<string, unknown>();
  for (const item of items) {
    const reaction = reactionOf(item);
    if (reaction === undefined) return undefined;
    if (reaction === null || /^likes?$/i.test(reaction[0])) continue;
    const [label, count] = [reaction[0].replace(EMOJI_VARIANT, ""), reaction[1]];
    counts.set(
      label,
      counts.has(label) && isCount(count) ? Number(counts.get(label)) + Number(count) : count,
    );
  }
  return [...counts];
}

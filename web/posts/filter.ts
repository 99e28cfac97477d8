/** Which posts a number stands for. Every count on the page is the length of what its own filter selects. */
import type { Post } from "../../src/server/schemas/posts.js";

export interface Filter extends Partial<Pick<Post, "topic" | "emotion" | "author">> {
  /** Only the posts in which an emotion was read. */
  isRead?: true;
}

export const NO_TOPIC = "no topic";
/** What a post is called in which no emotion was read, such as a bare link or one in another language. */
export const UNREAD = "unread";

const FIELDS = ["author", "topic", "emotion"] as const;

export function postsIn(posts: Post[], filter: Filter): Post[] {
  return posts.filter(
    (post) =>
      FIELDS.every((field) => filter[field] === undefined || post[field] === filter[field]) &&
      !(filter.isRead && post.emotion === null),
  );
}

/** Empty for the filter that selects every post. */
export function describeFilter({ author, topic, emotion }: Filter): string {
  return [author, topic === null ? NO_TOPIC : topic, emotion === null ? UNREAD : emotion]
    .filter(Boolean)
    .join(" · ");
}

/** Largest first. */
export function groupsOf<Key>(posts: Post[], keyOf: (post: Post) => Key): [Key, Post[]][] {
  return [...Map.groupBy(posts, keyOf)].sort(([, a], [, b]) => b.length - a.length);
}

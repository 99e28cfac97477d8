/** What the platforms export. A new one is one more entry; the comment above each says where its shape is documented. */
import { valueAt } from "../columns/path.js";
import type { Row } from "../formats/rows.js";

/**
 * A column's name or a JSON path, with an optional `:html`, `:escaped`, `:reddit`, `:slack` or `:segments` for
 * its markup. A function is for what lies in another object.
 */
export type Field = string | { name: string; read(row: Row): unknown };

/** Each role lists its fields, and a row gives the first that it has filled. A role left out is found by name. */
export interface KnownExport {
  name: string;
  /** The fields by which it is recognised. `a|b` is either, and `a=x` also asks for a value that matches `x`. */
  signature: string[];
  /** Where a JSON envelope keeps the rows. `*` is every item of a list. */
  rows?: string[];
  /** The objects in which a row may wrap its post. */
  wrappers?: string[];
  id?: Field[];
  time?: Field[];
  author?: Field[];
  audience?: Field[];
  link?: Field[];
  title?: Field[];
  text: Field[];
  /** A list of reactions, or a field for each of Facebook's, with `{}` for its name. */
  votes?: string[];
  /** Fields whose names suggest a role that they do not have. */
  ignored?: string[];
  /** How its dates are written, where they do not show it. */
  dateOrder?: "dmy" | "mdy";
  utcOffset?: string;
}

export const FACEBOOK_REACTIONS: string[] = ["love", "wow", "haha", "sad", "angry", "care"];

/** X's v2 API sends users and retweeted posts beside the rows, to be joined by id. */
function included({ envelope }: Row, kind: string, id: unknown): unknown {
  const items = valueAt(envelope, `includes.${kind}`);
  return Array.isArray(items) ? items.find((item) => valueAt(item, "id") === id) : undefined;
}

const X_AUTHOR: Field = {
  name: "includes.users",
  read: (row) => valueAt(included(row, "users", valueAt(row.values, "author_id")), "username"),
};

const X_RETWEETED_TEXT: Field = {
  name: "includes.tweets:escaped",
  read(row: Row): unknown {
    const reference = valueAt(row.values, "referenced_tweets.0");
    if (valueAt(reference, "type") !== "retweeted") return undefined;
    const original = included(row, "tweets", valueAt(reference, "id")) ?? reference;
    return valueAt(original, "note_tweet.text") ?? valueAt(original, "text");
  },
};

const X_TEXTS: string[] = ["extended_tweet.full_text:escaped", "full_text:escaped", "text:escaped"];

export const KNOWN_EXPORTS: KnownExport[] = [
  // developers.facebook.com/docs/content-library-and-api/appendix/data-dictionary
  {
    name: "Meta Content Library",
    signature: [
      "creation_time",
      "post_owner.id|post_owner.name|statistics.reaction_count|statistics.love_count",
    ],
    rows: ["data"],
    time: ["creation_time"],
    author: ["post_owner.username", "post_owner.name", "post_owner.id"],
    audience: ["surface.name", "post_owner.name"],
    link: ["link_attachment.link", "mcl_url"],
    title: ["link_attachment.name"],
    text: ["text", "link_attachment.description"],
    votes: ["statistics.{}_count"],
  },
  // No specification: these are the headers of English exports, as public parsers of them list them.
  {
    name: "Meta Business Suite",
    signature: ["Post ID", "Publish time", "Page name|Account username|Permalink"],
    id: ["Post ID"],
    time: ["Publish time"],
    author: ["Page name", "Account username"],
    audience: ["Page name", "Account username"],
    text: ["Description"],
    dateOrder: "mdy",
  },
  // developers.facebook.com/docs/graph-api/reference/object/reactions
  {
    name: "Facebook's Graph API",
    signature: ["id=\\d+_\\d+", "created_time"],
    rows: ["data", "posts.data", "feed.data", "published_posts.data"],
    author: ["from.name"],
    audience: ["from.name"],
    link: ["attachments.data.0.unshimmed_url", "link", "permalink_url"],
    title: ["attachments.data.0.title", "name"],
    text: ["message", "attachments.data.0.description", "description"],
    votes: ["{}.summary.total_count", "reactions_{}.summary.total_count"],
    ignored: ["reactions", "story"],
  },
  // The service has closed: these are the headers of its exports, as published analyses list them.
  {
    name: "CrowdTangle's CSV",
    signature: ["Facebook Id", "Post Created|Created", "Total Interactions|Overperforming Score"],
    id: ["URL"],
    author: ["User Name", "Page Name", "Group Name"],
    audience: ["Page Name", "Group Name"],
    link: ["Final Link", "Link", "URL"],
    title: ["Link Text"],
    text: ["Message", "Description", "Image Text"],
    votes: ["{}"],
  },
  // github.com/CrowdTangle/API/wiki/Post
  {
    name: "CrowdTangle's API",
    signature: ["platformId", "statistics.actual"],
    rows: ["result.posts"],
    id: ["platformId", "id"],
    time: ["date"],
    author: ["account.handle", "account.name"],
    audience: ["account.name"],
    link: ["link", "postUrl"],
    text: ["message", "description", "imageText"],
    votes: ["statistics.actual.{}Count"],
  },
  // docs.x.com/x-api/enterprise-gnip-2.0/fundamentals/data-dictionary
  {
    name: "X's archive or v1.1 API",
    signature: ["id_str", "full_text|truncated|retweet_count|user.screen_name"],
    rows: ["statuses", "results"],
    wrappers: ["tweet"],
    id: ["id_str", "id"],
    link: ["extended_tweet.entities.urls.0.expanded_url", "entities.urls.0.expanded_url"],
    text: [...X_TEXTS.map((field) => `retweeted_status.${field}`), ...X_TEXTS],
  },
  // docs.x.com/x-api/fundamentals/data-dictionary
  {
    name: "X's v2 API",
    signature: [
      "id",
      "text",
      "edit_history_tweet_ids|public_metrics|note_tweet|referenced_tweets|../includes",
    ],
    rows: ["data"],
    wrappers: ["data"],
    author: ["author.username", X_AUTHOR, "author_id"],
    link: ["entities.urls.0.expanded_url"],
    text: [X_RETWEETED_TEXT, "note_tweet.text:escaped", "text:escaped"],
  },
  // github.com/bluesky-social/atproto, lexicons/app/bsky/feed/defs.json
  {
    name: "Bluesky",
    signature: ["uri=at://.*", "record"],
    rows: ["feed", "posts"],
    wrappers: ["post"],
    id: ["uri"],
    time: ["record.createdAt", "indexedAt"],
    author: ["author.handle"],
    link: ["embed.external.uri"],
    title: ["embed.external.title"],
    text: ["record.text"],
    ignored: ["labels"],
  },
  // github.com/mastodon/mastodon, app/serializers/rest/status_serializer.rb
  {
    name: "Mastodon's API",
    signature: ["content", "account.acct", "spoiler_text|reblogs_count"],
    rows: ["statuses"],
    author: ["account.acct"],
    link: ["card.url", "url"],
    title: ["reblog.spoiler_text", "spoiler_text"],
    text: ["reblog.content:html", "content:html"],
  },
  // github.com/mastodon/mastodon, app/services/backup_service.rb
  {
    name: "Mastodon's outbox",
    signature: ["type=Create|Announce", "actor", "object"],
    rows: ["orderedItems"],
    id: ["object.id", "id"],
    time: ["published"],
    author: ["actor"],
    link: ["object.url"],
    title: ["object.summary"],
    text: ["object.content:html"],
  },
  // github.com/reddit-archive/reddit/wiki/JSON
  {
    name: "Reddit",
    signature: ["subreddit", "created_utc", "selftext|body"],
    rows: ["data.children"],
    wrappers: ["data"],
    time: ["created_utc"],
    author: ["author:reddit"],
    link: ["url:escaped"],
    title: ["title:escaped"],
    text: ["selftext:reddit", "body:reddit"],
    ignored: ["category"],
  },
  // The YouTube Data API's reference for the `comments` and `commentThreads` resources.
  {
    name: "YouTube's comments API",
    signature: ["snippet.textDisplay|snippet.textOriginal"],
    rows: ["items"],
    wrappers: ["snippet.topLevelComment"],
    time: ["snippet.publishedAt"],
    author: ["snippet.authorDisplayName"],
    audience: ["snippet.channelId"],
    text: ["snippet.textOriginal", "snippet.textDisplay:html"],
  },
  // No specification: these are the headers of English exports, as public parsers of them list them.
  {
    name: "YouTube's Takeout comments",
    signature: ["Comment ID", "Comment Create Timestamp"],
    id: ["Comment ID"],
    time: ["Comment Create Timestamp"],
    author: ["Channel ID"],
    text: ["Comment Text:segments"],
    ignored: ["Channel ID"],
  },
  // github.com/telegramdesktop/tdesktop, export_output_json.cpp
  {
    name: "Telegram Desktop",
    signature: ["type=message|service", "date", "date_unixtime|text_entities|from_id"],
    rows: ["messages", "chats.list.*.messages"],
    time: ["date_unixtime", "date"],
    author: ["from", "actor", "author"],
    audience: ["../name"],
    text: ["text"],
    votes: ["reactions"],
    ignored: ["title"],
  },
  // github.com/Tyrrrz/DiscordChatExporter, CsvMessageWriter.cs
  {
    name: "DiscordChatExporter's CSV",
    signature: ["AuthorID", "Author", "Attachments", "Reactions"],
    text: ["Content"],
    votes: ["Reactions"],
  },
  // github.com/Tyrrrz/DiscordChatExporter, JsonMessageWriter.cs
  {
    name: "Discord's JSON",
    signature: ["timestamp", "content", "author.discriminator|author.isBot"],
    rows: ["messages"],
    author: ["author.name", "author.username"],
    audience: ["../channel.name", "channel_id"],
    link: ["embeds.0.url"],
    title: ["embeds.0.title"],
    text: ["content", "forwardedMessage.content", "embeds.0.description"],
    votes: ["reactions"],
  },
  // Slack's help centre, "How to read Slack data exports".
  {
    name: "Slack",
    signature: ["type=message", "ts=\\d+\\.\\d+"],
    rows: ["messages"],
    id: ["ts"],
    time: ["ts"],
    author: ["user_profile.name", "username", "user"],
    text: ["text:slack"],
    votes: ["reactions"],
  },
  // github.com/dataabc/weiboSpider, writer/csv_writer.py; and weibo-crawler's `get_result_headers`.
  {
    name: "a Weibo crawler's file",
    signature: ["bid|微博id|publish_tool", "正文|微博正文|attitudes_count|up_num"],
    rows: ["weibo"],
    id: ["id", "微博id"],
    time: ["完整日期", "full_created_at", "发布时间", "publish_time", "日期", "created_at"],
    author: ["用户昵称", "screen_name", "../user.nickname", "../user.screen_name"],
    text: ["正文", "微博正文", "text", "content"],
    ignored: ["topics"],
    utcOffset: "+08:00",
  },
];

/** Invented posts in each platform's shape, beside the documents that they stand for. */

const json = (value: unknown) => JSON.stringify(value, null, 1);
const lines = (...values: unknown[]) => values.map((value) => JSON.stringify(value)).join("\n");

const [FERRY, OTTER] = ["Ferry fares & tolls rise", "Otter pups born"];
const LINK = "https://example.org/ferry";
const TIME = "2025-03-04T09:30:00Z";
const UNIX = 1741080600;
const VOTES = { love: 1, wow: 2, haha: 3, sad: 4, angry: 50, care: 6 };
const perReaction = (field: (label: string, count: number) => [string, unknown]) =>
  Object.fromEntries(Object.entries({ like: 900, ...VOTES }).map(([label, count]) => field(label, count)));

const HERALD = { time: TIME, text: FERRY, title: "Fares up", link: LINK, audience: "Harbour Herald" };
const ESCAPED = "Ferry fares &amp; tolls rise";
const TWEET = {
  id_str: "1896855000000000001",
  created_at: "Tue Mar 04 09:30:00 +0000 2025",
  retweet_count: 4,
};
const TELEGRAM = {
  id: 41,
  type: "message",
  date: "2025-03-04T12:30:00",
  date_unixtime: String(UNIX),
  from: "Harbour",
  from_id: "channel9",
  title: "The attached song",
  text: ["Ferry ", { type: "bold", text: "fares" }, " & tolls rise"],
  reactions: [
    { type: "paid", count: 70 },
    { type: "emoji", count: 12, emoji: "😡" },
    { type: "custom_emoji", count: 3, document_id: "stickers/a.webp" },
  ],
};
const FROM_TELEGRAM = {
  id: "41",
  time: TIME,
  author: "Harbour",
  audience: "Quay",
  text: FERRY,
  votes: { "😡": 12 },
};
const REDDIT = { subreddit: "boats", created_utc: UNIX, author: "ines", score: 9, ups: 9, wls: 6 };
const listing = (kind: string, data: unknown) => ({ kind: "Listing", data: { children: [{ kind, data }] } });
const FROM_REDDIT = { time: TIME, author: "ines", audience: "boats" };

export const SAMPLES: [name: string, file: string, content: string, documents: object[]][] = [
  [
    "Meta Content Library",
    "a.json",
    json({
      data: [
        {
          id: "5",
          creation_time: TIME,
          text: FERRY,
          link_attachment: { name: "Fares up", link: LINK, caption: "example.org" },
          post_owner: { id: "8", name: "Harbour Herald", username: "herald" },
          statistics: { ...perReaction((label, count) => [`${label}_count`, count]), views: 7000 },
        },
      ],
    }),
    [{ id: "5", ...HERALD, author: "herald", votes: VOTES }],
  ],
  [
    "Meta Content Library",
    "a.csv",
    "id,creation_time,link_attachment.description,post_owner.name,statistics.angry_count,statistics.like_count,statistics.love_count,statistics.views,surface.name,text\n" +
      `5,${TIME},${OTTER},Ines,0,90,7,1000,Otter Friends,`,
    [
      {
        id: "5",
        time: TIME,
        text: OTTER,
        author: "Ines",
        audience: "Otter Friends",
        votes: { love: 7, angry: 0 },
      },
    ],
  ],
  [
    "Meta Business Suite",
    "a.csv",
    "Post ID,Page name,Title,Description,Duration (sec),Publish time,Permalink,Date,Reach,Reactions,Seconds viewed,Ad CPM (USD)\n" +
      `5,Herald,${FERRY},${FERRY},0,03/04/2025 09:30,${LINK},Lifetime,700,20,88.5,1.25`,
    [{ id: "5", time: "2025-03-04T09:30:00", text: FERRY, author: "Herald", audience: "Herald", link: LINK }],
  ],
  [
    "Facebook's Graph API",
    "a.json",
    json({
      data: [
        { id: "8_4", created_time: TIME, story: "Harbour Herald added a photo." },
        {
          id: "8_5",
          created_time: TIME,
          message: FERRY,
          from: { name: "Harbour Herald", id: "8" },
          attachments: { data: [{ title: "Fares up", unshimmed_url: LINK }] },
          shares: { count: 3 },
          ...perReaction((label, count) => [label, { data: [], summary: { total_count: count } }]),
        },
      ],
      paging: { cursors: { after: "x" } },
    }),
    [
      { id: "8_4", time: TIME, text: "" },
      { id: "8_5", ...HERALD, author: "Harbour Herald", votes: VOTES },
    ],
  ],
  [
    "CrowdTangle's CSV",
    "a.csv",
    "Page Name,User Name,Facebook Id,Page Category,Page Description,Page Created,Likes at Posting,Post Created,Post Created Date,Post Created Time,Type,Total Interactions,Likes,Comments,Shares,Love,Wow,Haha,Sad,Angry,Care,Post Views,URL,Message,Link,Final Link,Image Text,Link Text,Description\n" +
      `Harbour Herald,herald,8,NEWS_SITE,News from the quay,2010-01-01 10:00:00,5000,2025-03-04 04:30:00 EST,2025-03-04,04:30:00,Link,"1,200",900,4,5,1,2,3,4,50,6,0,https://example.org/8/posts/5,${FERRY},https://example.org/s,${LINK},,Fares up,More`,
    [
      {
        id: "https://example.org/8/posts/5",
        ...HERALD,
        time: "2025-03-04T04:30:00-05:00",
        author: "herald",
        votes: VOTES,
      },
    ],
  ],
  [
    "CrowdTangle's API",
    "a.json",
    json({
      status: 200,
      result: {
        posts: [
          {
            id: 77,
            platformId: "8_5",
            date: "2025-03-04 09:30:00",
            title: "Fares up",
            message: FERRY,
            link: LINK,
            account: { name: "Harbour Herald", handle: "herald" },
            statistics: {
              actual: perReaction((label, count) => [`${label}Count`, count]),
              expected: perReaction((label) => [`${label}Count`, 11]),
            },
          },
        ],
      },
    }),
    [{ id: "8_5", ...HERALD, time: "2025-03-04T09:30:00", author: "herald", votes: VOTES }],
  ],
  [
    "X's archive or v1.1 API",
    "tweets.js",
    `window.YTD.tweets.part0 = ${json([{ tweet: { ...TWEET, full_text: ESCAPED, entities: { urls: [{ expanded_url: LINK }] } } }])}`,
    [{ id: TWEET.id_str, time: TIME, text: FERRY, link: LINK }],
  ],
  [
    "X's archive or v1.1 API",
    "a.jsonl",
    lines(
      { ...TWEET, text: "Ferry fa…", extended_tweet: { full_text: ESCAPED }, user: { screen_name: "ines" } },
      { ...TWEET, text: "RT @a: Ott…", retweeted_status: { full_text: OTTER }, user: { screen_name: "raj" } },
    ),
    [
      { id: TWEET.id_str, time: TIME, text: FERRY, author: "ines" },
      { id: TWEET.id_str, time: TIME, text: OTTER, author: "raj" },
    ],
  ],
  [
    "X's v2 API",
    "a.jsonl",
    lines(
      {
        data: [
          { id: "1", text: "Ferry fa…", note_tweet: { text: ESCAPED }, author_id: "8", created_at: TIME },
        ],
        includes: { users: [{ id: "8", username: "ines" }] },
      },
      {
        data: [
          {
            id: "2",
            text: "RT @a: Ott…",
            author_id: "9",
            referenced_tweets: [{ type: "retweeted", id: "7" }],
          },
        ],
        includes: { users: [{ id: "9", username: "raj" }], tweets: [{ id: "7", text: OTTER }] },
      },
      { meta: { result_count: 0 } },
    ),
    [
      { id: "1", time: TIME, text: FERRY, author: "ines" },
      { id: "2", text: OTTER, author: "raj" },
    ],
  ],
  [
    "Bluesky",
    "a.json",
    json({
      cursor: "x",
      feed: [
        {
          post: {
            uri: "at://did:plc:a/app.bsky.feed.post/3k",
            author: { handle: "ines.example" },
            record: { text: FERRY, createdAt: TIME },
            embed: { external: { uri: LINK, title: "Fares up" } },
            indexedAt: "2025-03-05T00:00:00Z",
            likeCount: 4,
            labels: [],
          },
          reply: { parent: { record: { text: OTTER } } },
        },
      ],
    }),
    [
      {
        id: "at://did:plc:a/app.bsky.feed.post/3k",
        time: TIME,
        title: "Fares up",
        text: FERRY,
        author: "ines.example",
        link: LINK,
      },
    ],
  ],
  [
    "Mastodon's API",
    "a.json",
    json([
      {
        id: "1",
        created_at: TIME,
        spoiler_text: "Money",
        content: `<p>${ESCAPED}</p><p>Again</p>`,
        account: { acct: "ines" },
        url: LINK,
      },
      {
        id: "2",
        created_at: TIME,
        spoiler_text: "",
        content: "",
        reblog: { content: `<p>${OTTER}</p>` },
        account: { acct: "raj" },
      },
    ]),
    [
      { id: "1", time: TIME, title: "Money", text: `${FERRY}\nAgain`, author: "ines", link: LINK },
      { id: "2", time: TIME, text: OTTER, author: "raj" },
    ],
  ],
  [
    "Mastodon's outbox",
    "outbox.json",
    json({
      id: "outbox.json",
      type: "OrderedCollection",
      orderedItems: [
        {
          id: "urn:1/activity",
          type: "Create",
          actor: "urn:ines",
          published: TIME,
          object: { id: "urn:1", summary: null, content: `<p>${ESCAPED}</p>` },
        },
        { id: "urn:2/activity", type: "Announce", actor: "urn:ines", published: TIME, object: "urn:7" },
      ],
    }),
    [
      { id: "urn:1", time: TIME, text: FERRY, author: "urn:ines" },
      { id: "urn:2/activity", time: TIME, text: "", author: "urn:ines" },
    ],
  ],
  [
    "Reddit",
    "thread.json",
    json([
      listing("t3", { ...REDDIT, id: "p1", title: ESCAPED, selftext: "[removed]", url: LINK }),
      listing("t1", { ...REDDIT, id: "c1", body: OTTER, replies: "" }),
    ]),
    [
      { id: "p1", ...FROM_REDDIT, title: FERRY, text: "", link: LINK },
      { id: "c1", ...FROM_REDDIT, text: OTTER },
    ],
  ],
  [
    "YouTube's comments API",
    "a.json",
    json({
      kind: "youtube#commentThreadListResponse",
      items: [
        {
          id: "Ug1",
          snippet: {
            topLevelComment: {
              id: "Ug1",
              snippet: {
                channelId: "UC8",
                textDisplay: `${ESCAPED}<br>Again`,
                authorDisplayName: "@ines",
                publishedAt: TIME,
                likeCount: 2,
              },
            },
          },
        },
      ],
    }),
    [{ id: "Ug1", time: TIME, text: `${FERRY}\nAgain`, author: "@ines", audience: "UC8" }],
  ],
  [
    "YouTube's Takeout comments",
    "comments.csv",
    "Comment ID,Channel ID,Comment create timestamp,Price,Post ID,Video ID,Comment text\n" +
      `Ug1,UC8,${TIME},0,,v,"{""text"":""Otter ""},{""text"":""pups born""}"\n` +
      `Ug2,UC8,${TIME},0,,v,"{""takeoutSegments"":[{""text"":""${FERRY}""}]}"`,
    [
      { id: "Ug1", time: TIME, text: OTTER, author: "UC8" },
      { id: "Ug2", time: TIME, text: FERRY, author: "UC8" },
    ],
  ],
  ["Telegram Desktop", "result.json", json({ name: "Quay", id: 9, messages: [TELEGRAM] }), [FROM_TELEGRAM]],
  [
    "Telegram Desktop",
    "result.json",
    json({
      about: "Your data",
      chats: {
        list: [
          { name: "Quay", messages: [TELEGRAM] },
          { name: "Zoo", messages: [{ ...TELEGRAM, id: 42, text: OTTER, reactions: undefined }] },
        ],
      },
    }),
    [FROM_TELEGRAM, { id: "42", time: TIME, author: "Harbour", audience: "Zoo", text: OTTER }],
  ],
  [
    "DiscordChatExporter's CSV",
    "a.csv",
    `AuthorID,Author,Date,Content,Attachments,Reactions\n"8","ines","${TIME}","${FERRY}","","😡 (4),👍🏽 (1),👍 (2)"\n"9","raj","${TIME}","${OTTER}","",""`,
    [
      { id: "1", time: TIME, text: FERRY, author: "ines", votes: { "😡": 4, "👍": 3 } },
      { id: "2", time: TIME, text: OTTER, author: "raj" },
    ],
  ],
  [
    "Discord's JSON",
    "a.json",
    json({
      guild: { name: "Town" },
      channel: { name: "news", topic: "Local" },
      messages: [
        {
          id: "5",
          timestamp: TIME,
          content: FERRY,
          author: { name: "ines", discriminator: "0000", isBot: false },
          embeds: [{ title: "Fares up", url: LINK }],
          reactions: [{ emoji: { id: "", name: "😡" }, count: 4, users: [] }],
        },
      ],
      messageCount: 1,
    }),
    [{ id: "5", ...HERALD, audience: "news", author: "ines", votes: { "😡": 4 } }],
  ],
  [
    "Slack",
    "2025-03-04.json",
    json([
      {
        type: "message",
        user: "U8",
        ts: `${UNIX}.000100`,
        text: `<!here> <${LINK}|Ferry fares> &amp; tolls rise`,
        reactions: [
          { name: "+1::skin-tone-3", users: ["U1"], count: 1 },
          { name: "+1", users: ["U2"], count: 1 },
          { name: "rage", users: ["U3"], count: 5 },
        ],
      },
    ]),
    [{ id: `${UNIX}.000100`, time: TIME, text: `@here ${FERRY}`, author: "U8", votes: { "+1": 2, rage: 5 } }],
  ],
  [
    "a Weibo crawler's file",
    "a.csv",
    "id,bid,正文,日期,点赞数,评论数,转发数,话题,@用户,完整日期\n5140000000000001\t,Pa1,和@小丁 看海,2025-03-04,5,1,0,旅行,小丁,2025-03-04 17:30:00",
    [{ id: "5140000000000001", time: "2025-03-04T17:30:00+08:00", text: "和@小丁 看海" }],
  ],
  [
    "a Weibo crawler's file",
    "a.csv",
    "微博id,微博正文,发布位置,发布时间,发布工具,点赞数,转发数,评论数\nPa1,船票又涨价了,无,2025-03-04 17:30,网页,5,1,0",
    [{ id: "Pa1", time: "2025-03-04T17:30:00+08:00", text: "船票又涨价了" }],
  ],
];

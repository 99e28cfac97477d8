import { rectY, ruleY, text } from "@observablehq/plot";
import { counted, percent } from "../../base/reporter.js";
import { sum } from "../../compute/arrays.js";
import type { LeftOut, Profile } from "../../posts/profiles.js";
import { percentRange, pValue } from "./numbers.js";
import {
  grid,
  heatCell,
  legend,
  type Markup,
  markup,
  type Palette,
  page,
  paletteFor,
  section,
  swatch,
  wideChart,
} from "./page.js";
import { FAINT } from "./style.js";

/** Beyond these a page is too long to read. The command's rows have everyone. */
const AUTHORS_SHOWN = 50;
const AUTHORS_OPEN = 3;
const TOPICS_PLOTTED = 5;

function topicName({ topic }: Profile): string {
  return topic ?? "(no topic)";
}

function postCount(profiles: readonly Profile[]): number {
  return sum(profiles.map(({ posts }) => posts));
}

function groupBy(profiles: readonly Profile[], keyOf: (profile: Profile) => string): [string, Profile[]][] {
  const groups = new Map<string, Profile[]>();
  for (const profile of profiles)
    groups.set(keyOf(profile), [...(groups.get(keyOf(profile)) ?? []), profile]);
  return [...groups].sort(([, a], [, b]) => postCount(b) - postCount(a));
}

/** The tint follows the interval's lower end, so that one angry post looks paler than fifty. */
function overview(authors: [string, Profile[]][], palette: Palette): Markup {
  const topics = groupBy(
    authors.flatMap(([, profiles]) => profiles),
    topicName,
  ).map(([topic]) => topic);
  const cellOf = (profile?: Profile): Markup => {
    if (!profile) return markup`<td>·</td>`;
    const { top, emotions, intervals, posts } = profile;
    const content = markup`<bdi>${top}</bdi><small>${percent(emotions[top])} of ${posts}</small>`;
    return heatCell(palette.get(top), 0.1 + 0.9 * intervals[top][0], content);
  };
  return grid(
    ["Author", ...topics],
    authors.map(([author, profiles]) => [
      markup`<a href="#${anchorOf(author)}"><bdi>${author}</bdi></a>`,
      ...topics.map((topic) => cellOf(profiles.find((profile) => topicName(profile) === topic))),
    ]),
    "map",
  );
}

function anchorOf(author: string): string {
  return `author-${Buffer.from(author).toString("hex")}`;
}

function changeRows(profiles: readonly Profile[], palette: Palette): [Markup, ...Markup[]][] {
  return profiles
    .flatMap((profile) => (profile.change ? [{ profile, ...profile.change }] : []))
    .sort((a, b) => a.p - b.p)
    .slice(0, AUTHORS_SHOWN)
    .map(({ profile, emotion, before, after, since, p }) => [
      markup`<bdi>${profile.author}</bdi>`,
      ...[
        topicName(profile),
        swatch(emotion, palette),
        percent(before),
        percent(after),
        since.slice(0, 10),
        profile.posts,
        pValue(p),
      ].map((cell) => markup`<td>${cell}</td>`),
    ]);
}

function mixTable(profiles: readonly Profile[], palette: Palette): Markup {
  const emotions = [...palette.keys()];
  const cellsOf = (profile: Profile): Markup[] =>
    emotions.map((emotion) => {
      const share = profile.emotions[emotion];
      return heatCell(
        palette.get(emotion),
        share,
        markup`${percent(share)}<small>${percentRange(profile.intervals[emotion])}</small>`,
      );
    });
  return grid(
    ["Topic", "Posts", ...emotions.map((emotion) => swatch(emotion, palette))],
    profiles.map((profile) => [topicName(profile), markup`<td>${profile.posts}</td>`, ...cellsOf(profile)]),
    "map",
  );
}

/** Posts in each period, stacked by emotion, in a strip for each of the main topics. */
function timelineChart(profiles: readonly Profile[], palette: Palette): Markup | false {
  const plotted = profiles.filter(({ timeline }) => timeline.length > 0).slice(0, TOPICS_PLOTTED);
  const bars = plotted.flatMap((profile) =>
    profile.timeline.flatMap(({ start, counts }) =>
      Object.entries(counts)
        .filter(([, posts]) => posts > 0)
        .map(([emotion, posts]) => ({ topic: topicName(profile), start, emotion, posts })),
    ),
  );
  if (new Set(bars.map(({ start }) => start)).size < 2) return false;
  const [{ period }] = plotted;
  const topics = plotted.map(topicName);
  return markup`<div class="wide"><h3>Posts each ${period}</h3>${wideChart(
    `Posts each ${period}, by emotion`,
    () => ({
      height: 40 + 84 * plotted.length,
      marginLeft: 32,
      x: { type: "utc", label: null },
      y: {
        label: null,
        ticks: 2,
        grid: true,
        tickFormat: (posts: number) => (Number.isInteger(posts) ? posts : ""),
      },
      fy: { domain: topics, axis: null, padding: 0.3 },
      color: { domain: [...palette.keys()], range: [...palette.values()] },
      marks: [
        rectY(bars, {
          x: ({ start }: (typeof bars)[number]) => new Date(start),
          interval: period === "week" ? "monday" : period,
          y: "posts",
          fy: "topic",
          fill: "emotion",
          insetLeft: 1,
          insetRight: 1,
          title: ({ start, emotion, posts }: (typeof bars)[number]) => `${start}: ${emotion} ${posts}`,
        }),
        ruleY([0], { stroke: FAINT }),
        text(topics, { fy: (topic: string) => topic, frameAnchor: "top-left", dy: -14, fontWeight: 600 }),
      ],
    }),
  )}</div>`;
}

function authorDetails([author, profiles]: [string, Profile[]], rank: number, palette: Palette): Markup {
  return markup`<details${rank < AUTHORS_OPEN && " open"}><summary><b><bdi>${author}</bdi></b><small>${counted(postCount(profiles), "post")}</small></summary>
<div class="columns" id="${anchorOf(author)}"><div class="wide">${mixTable(profiles, palette)}</div>${timelineChart(profiles, palette)}</div></details>\n`;
}

/** Accounts for every post of the file, so that the count can be checked against it. */
function census(profiled: number, authors: number, { unsigned, unread }: LeftOut): string {
  const byAuthors = `by ${counted(authors, "author")}`;
  if (unsigned + unread === 0) return `${counted(profiled, "post")} ${byAuthors}.`;
  const others = [
    unread > 0 && `${counted(unread, "post")} in which no emotion was read`,
    unsigned > 0 && `${counted(unsigned, "post")} with no author`,
  ].filter(Boolean);
  return `${counted(profiled + unsigned + unread, "post")} in all. The profiles count ${counted(profiled, "post")} ${byAuthors}, and leave out ${others.join(" and ")}.`;
}

export function profilePage(
  profiles: readonly Profile[],
  leftOut: LeftOut = { unsigned: 0, unread: 0 },
): string {
  const palette = paletteFor(Object.keys(profiles[0]?.counts ?? {}));
  const authors = groupBy(profiles, ({ author }) => author);
  const shown = authors.slice(0, AUTHORS_SHOWN);
  const changes = changeRows(profiles, palette);
  const cut = shown.length < authors.length ? ` The ${shown.length} with most posts are shown.` : "";
  const lead = `${census(postCount(profiles), authors.length, leftOut)}${cut} Models read each post's topic and emotion, and they make mistakes: check the posts before you judge a person.`;
  return page("How each author feels about each topic", lead, [
    section(
      "Heat map",
      "Each cell gives the author's commonest emotion on a topic. Its colour deepens with the share and with the number of posts behind it.",
      [legend(palette), overview(shown, palette)],
    ),
    changes.length > 0 &&
      section(
        "Changes",
        "Emotions that are commoner in the later half of an author's posts on a topic than in the earlier half. Each pair is tested alone, so among many a few show by chance.",
        grid(["Author", "Topic", "Emotion", "Before", "After", "Since", "Posts", "p"], changes, "changes"),
      ),
    section(
      "Authors",
      "Each emotion's share of the posts on a topic, with its 95% interval beneath.",
      shown.map((author, rank) => authorDetails(author, rank, palette)),
    ),
  ]);
}

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { counted } from "../../src/base/reporter.js";
import { rateInterval } from "../../src/metrics/significance.js";
import type { Post, PostsReport, Profile } from "../../src/server/schemas/posts.js";
import { day, percent, range } from "../format.js";
import { Mix } from "../parts/bars.js";
import { usePaged } from "../parts/paged.js";
import { search } from "../search.js";
import { type Palette, sharesOf, topOf } from "../shares.js";
import { type Filter, groupsOf, NO_TOPIC, postsIn, UNREAD } from "./filter.js";

interface Props {
  report: PostsReport;
  palette: Palette;
  onChoose(filter: Filter): void;
}

interface LineProps {
  name: string;
  /** Those that it counts, and that choosing it lists. */
  posts: Post[];
  change?: Profile["change"];
  palette: Palette;
  onClick(): void;
}

const PAGE = 6;

function TopicLine({ name, posts, change, palette, onClick }: LineProps): JSX.Element {
  const counts = Object.fromEntries(
    Array.from(palette.keys(), (emotion) => [emotion, postsIn(posts, { emotion }).length]),
  );
  const [shares, top] = [sharesOf(counts), topOf(counts)];
  return (
    <button type="button" class="topic-line" onClick={onClick}>
      <span>
        {name} <span class="quiet">{posts.length.toLocaleString("en")}</span>
      </span>
      {counts[top] > 0 && (
        <>
          <Mix shares={shares} palette={palette} />
          <span title={`${range(rateInterval(counts[top], posts.length))}, with 95% confidence`}>
            {top} <span class="quiet">{percent(shares[top])}</span>
          </span>
        </>
      )}
      {change && (
        <span class="footnote">
          {change.emotion} rose from {percent(change.before)} to {percent(change.after)} after{" "}
          {day(change.since)}
        </span>
      )}
    </button>
  );
}

function Author({
  author,
  posts,
  report,
  palette,
  onChoose,
}: Props & { author?: string; posts: Post[] }): JSX.Element {
  const line = (name: string, filter: Filter): JSX.Element | null => {
    const selected = postsIn(posts, filter);
    const profile = report.profiles.find((known) => known.author === author && known.topic === filter.topic);
    if (selected.length === 0) return null;
    return (
      <TopicLine
        key={JSON.stringify(filter)}
        name={name}
        posts={selected}
        change={profile?.change}
        palette={palette}
        onClick={() => onChoose({ author, ...filter })}
      />
    );
  };
  return (
    <section>
      <h3 class="entry-title">
        <bdi>{author}</bdi>
      </h3>
      {groupsOf(postsIn(posts, { isRead: true }), ({ topic }) => topic).map(([topic]) =>
        line(topic ?? NO_TOPIC, { topic, isRead: true }),
      )}
      {line(UNREAD, { emotion: null })}
    </section>
  );
}

export function Authors(props: Props): JSX.Element {
  const { posts } = props.report;
  const [query, setQuery] = useState("");
  const all = useMemo(
    () => groupsOf(posts, ({ author }) => author).filter(([name]) => name !== undefined),
    [posts],
  );
  const found = useMemo(() => search(all, query.replace(/^\s*@/, ""), ([name = ""]) => name), [all, query]);
  const [shown, more] = usePaged(found, PAGE);
  if (all.length === 0) {
    return (
      <section class="card">
        <h2>Authors</h2>
        <p class="quiet">With a column of authors, each one gets a profile here.</p>
      </section>
    );
  }
  return (
    <section class="card authors">
      <h2 aria-live="polite">
        {found.length < all.length && `${found.length.toLocaleString("en")} of `}
        {counted(all.length, "author")}
      </h2>
      <input
        type="search"
        aria-label="Search the authors"
        placeholder="Search the authors"
        value={query}
        onInput={({ currentTarget }) => setQuery(currentTarget.value)}
      />
      {shown.map(([author, own]) => (
        <Author key={author} {...props} author={author} posts={own} />
      ))}
      {more}
    </section>
  );
}

import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { paletteOf } from "../../src/base/palette.js";
import { counted } from "../../src/base/reporter.js";
import type { PostsReport } from "../../src/server/schemas/posts.js";
import { exportPosts, type PostsFile } from "../api.js";
import { stemOf } from "../format.js";
import { Download } from "../parts/download.js";
import { FileFailure } from "../parts/intake.js";
import { Notes } from "../parts/states.js";
import { search } from "../search.js";
import { Authors } from "./authors.js";
import { describeFilter, type Filter, postsIn } from "./filter.js";
import { PostList } from "./list.js";
import { TopicTable } from "./topics.js";

interface Props {
  source: PostsFile;
  report: PostsReport;
  onFile(file: File): void;
}

export function Results({ source, report, onFile }: Props): JSX.Element {
  const { posts, notes } = report;
  const palette = useMemo(() => paletteOf(report.emotions), [report]);
  const unread = useMemo(() => postsIn(posts, { emotion: null }).length, [posts]);
  const [filter, setFilter] = useState<Filter>({});
  const [query, setQuery] = useState("");
  const matching = useMemo(
    () => search(postsIn(posts, filter), query, ({ text }) => text),
    [posts, filter, query],
  );
  const heading = useRef<HTMLHeadingElement>(null);
  const narrow = (chosen: Filter): void => {
    setFilter(chosen);
    setQuery("");
    heading.current?.focus();
  };
  const table = useMemo(() => <TopicTable posts={posts} palette={palette} onChoose={narrow} />, [report]);
  const download = (format: "csv" | "html", name: string): JSX.Element => (
    <Download
      name={`${stemOf(source.file.name)}-analysed.${format}`}
      content={() => exportPosts(source, format)}
      onError={(error) => <FileFailure error={error} onFile={onFile} />}
    >
      {name}
    </Download>
  );

  return (
    <>
      <section class="card">
        <header class="card-head">
          <div>
            <h2>Emotions by topic</h2>
            <p class="footnote">
              {counted(posts.length, "post")} in {source.file.name}
              {unread > 0 && `, with no emotion read in ${unread.toLocaleString("en")}`}. Choose a number to
              read its posts.
            </p>
          </div>
          <div class="actions">
            {report.authors > 0 && download("html", "Download the authors’ report")}
            {download("csv", "Download CSV")}
          </div>
        </header>
        {table}
        <Notes notes={notes} />
      </section>
      <div class="post-columns">
        <Authors report={report} palette={palette} onChoose={narrow} />
        <section class="card post-list">
          <header class="card-head">
            <h2 ref={heading} tabIndex={-1} aria-live="polite">
              {counted(matching.length, "post")}
            </h2>
            {describeFilter(filter) && (
              <button type="button" onClick={() => narrow({})}>
                {describeFilter(filter)} <span aria-hidden="true">×</span>
                <span class="unseen">Show all posts</span>
              </button>
            )}
          </header>
          <input
            type="search"
            aria-label="Search the posts"
            placeholder="Search the posts"
            value={query}
            onInput={({ currentTarget }) => setQuery(currentTarget.value)}
          />
          <PostList key={JSON.stringify([filter, query])} posts={matching} palette={palette} />
        </section>
      </div>
    </>
  );
}

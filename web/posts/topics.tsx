import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { counted } from "../../src/base/reporter.js";
import type { Post } from "../../src/server/schemas/posts.js";
import { Swatch } from "../parts/bars.js";
import type { Palette } from "../shares.js";
import { describeFilter, type Filter, groupsOf, NO_TOPIC, postsIn, UNREAD } from "./filter.js";

/** The strongest tint, in percent, that still leaves a cell's number legible. */
const FULL_TINT = 42;

interface Props {
  posts: Post[];
  palette: Palette;
  onChoose(filter: Filter): void;
}

interface CellProps extends Omit<Props, "palette"> {
  filter: Filter;
  colour?: string;
}

/** The count of the `posts` that the filter selects, tinted by their share. */
function Cell({ posts, filter, colour, onChoose }: CellProps): JSX.Element {
  const { length } = postsIn(posts, filter);
  return (
    <td style={{ "--colour": colour, "--tint": `${FULL_TINT * Math.sqrt(length / posts.length)}%` }}>
      {length > 0 && (
        <button
          type="button"
          aria-label={`${counted(length, "post")}: ${describeFilter(filter)}`}
          onClick={() => onChoose(filter)}
        >
          {length.toLocaleString("en")}
        </button>
      )}
    </td>
  );
}

/** How many posts on each topic have each emotion. */
export function TopicTable({ posts, palette, onChoose }: Props): JSX.Element {
  const rows = useMemo(() => groupsOf(posts, ({ topic }) => topic), [posts]);
  const hasUnread = posts.some(({ emotion }) => emotion === null);
  return (
    <div class="scrolling">
      <table class="heat">
        <thead>
          <tr>
            <th scope="col">Topic</th>
            {Array.from(palette, ([label, colour]) => (
              <th key={label} scope="col">
                <Swatch colour={colour}>{label}</Swatch>
              </th>
            ))}
            {hasUnread && <th scope="col">{UNREAD}</th>}
            <th scope="col">All</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([topic, its]) => (
            <tr key={topic}>
              <th scope="row">{topic ?? NO_TOPIC}</th>
              {Array.from(palette, ([emotion, colour]) => (
                <Cell
                  key={emotion}
                  posts={its}
                  filter={{ topic, emotion }}
                  colour={colour}
                  onChoose={onChoose}
                />
              ))}
              {hasUnread && <Cell posts={its} filter={{ topic, emotion: null }} onChoose={onChoose} />}
              <Cell posts={its} filter={{ topic }} onChoose={onChoose} />
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

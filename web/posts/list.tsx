import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Post } from "../../src/server/schemas/posts.js";
import { Swatch } from "../parts/bars.js";
import { usePaged } from "../parts/paged.js";
import type { Palette } from "../shares.js";
import { NO_TOPIC, UNREAD } from "./filter.js";

const PAGE = 20;
const OPENING_LENGTH = 400;

function PostText({ text }: { text: string }): JSX.Element {
  const [isWhole, setWhole] = useState(false);
  const isLong = text.length > OPENING_LENGTH;
  return (
    <>
      <span class="post-text" dir="auto">
        {isLong && !isWhole ? `${text.slice(0, OPENING_LENGTH).toWellFormed()}…` : text}
      </span>
      {isLong && (
        <button type="button" class="plain" aria-expanded={isWhole} onClick={() => setWhole(!isWhole)}>
          {isWhole ? "Show less" : "Read it all"}
        </button>
      )}
    </>
  );
}

export function PostList({ posts, palette }: { posts: Post[]; palette: Palette }): JSX.Element {
  const [shown, more] = usePaged(posts, PAGE);
  return (
    <>
      <ul class="entries">
        {shown.map(({ text, author, topic, emotion, reason }, place) => (
          <li key={place} class="post">
            <p>
              {author && <b>{author}</b>}
              <PostText text={text} />
              {reason && <span class="footnote">{reason}</span>}
            </p>
            <span class="quiet">{topic ?? NO_TOPIC}</span>
            {emotion ? (
              <Swatch colour={palette.get(emotion)}>{emotion}</Swatch>
            ) : (
              <span class="quiet">{UNREAD}</span>
            )}
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

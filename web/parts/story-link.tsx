import type { JSX } from "preact";
import { day } from "../format.js";
import { type Amounts, leaderOf, type Palette, sharesOfStory } from "../shares.js";
import { Mix } from "./bars.js";

interface Props {
  story: { title: string; time?: string; votes: Amounts; forecast?: Amounts; distance?: number };
  href: string;
  palette: Palette;
}

/** A stored story in a list, leading to its place on the map. */
export function StoryLink({ story, href, palette }: Props): JSX.Element {
  const shares = sharesOfStory(story);
  const facts = [
    story.forecast ? `${leaderOf(shares)} (forecast)` : (leaderOf(shares) ?? "no votes"),
    story.time && day(story.time),
    story.distance !== undefined && `distance ${story.distance.toPrecision(3)}`,
  ];
  return (
    <a class="entry" href={href}>
      <span class="entry-title" dir="auto">
        {story.title}
      </span>
      <span class="entry-facts">{facts.filter(Boolean).join(" · ")}</span>
      <Mix shares={shares} palette={palette} />
    </a>
  );
}

/** What lay behind the mood: its drivers, the period's events, and the stories that defied their forecasts. */
import type { JSX } from "preact";
import { counted } from "../../src/base/reporter.js";
import { driverName, points, surpriseInWords } from "../../src/report/wording.js";
import type { Report } from "../../src/server/schemas/report.js";
import { eventParams, leadingWords } from "../atlas.js";
import { day, days, storyCount } from "../format.js";
import { Leader, Mix, Swatch } from "../parts/bars.js";
import { usePaged } from "../parts/paged.js";
import { SourceLink } from "../parts/source-link.js";
import { linkTo } from "../route.js";
import { ranked } from "../shares.js";
import type { PartProps } from "./mood.js";

type Driver = Report["drivers"][string]["events"][number];

const PAGE = 6;
const DRIVERS_SHOWN = 2;

/** The map has every day's stories, so its events are other ones, and are found by a story. */
function eventLink({ since, until }: Report, event: Report["events"][number]): string {
  return linkTo("network", { since, until, ...eventParams(event) });
}

function DriverList({ name, drivers }: { name: string; drivers: Driver[] }): JSX.Element | null {
  const shown = drivers.filter(({ effect }) => points(effect) !== points(0)).slice(0, DRIVERS_SHOWN);
  if (shown.length === 0) return null;
  return (
    <>
      <dt>{name}</dt>
      {shown.map((driver) => (
        <dd key={driver.id ?? driver.name}>
          <bdi>{driverName(driver)}</bdi> <b>{points(driver.effect)}</b>
        </dd>
      ))}
    </>
  );
}

export function Drivers({ report: { drivers, emotions }, palette }: PartProps): JSX.Element {
  return (
    <section class="card">
      <div>
        <h2>What drove each emotion</h2>
        <p class="footnote">
          The points by which each event and section raised its share, or changed it from before.
        </p>
      </div>
      <div class="causes">
        {ranked(emotions).map(([label]) => (
          <section key={label}>
            <h3 class="eyebrow">
              <Swatch colour={palette.get(label)}>{label}</Swatch>
            </h3>
            <dl>
              <DriverList name="Events" drivers={drivers[label].events} />
              <DriverList name="Sections" drivers={drivers[label].sections} />
              <DriverList name="Behind the change" drivers={drivers[label].change.events} />
            </dl>
          </section>
        ))}
      </div>
    </section>
  );
}

export function Events({ report, palette }: PartProps): JSX.Element {
  const [shown, more] = usePaged(report.events, PAGE);
  return (
    <section class="card">
      <h2>{counted(report.events.length, "event")}</h2>
      {shown.length === 0 && <p class="quiet">No stories of these days belong together.</p>}
      <ul class="entries">
        {shown.map((event) => (
          <li key={event.id}>
            <a class="entry" href={eventLink(report, event)}>
              <span class="entry-words">{leadingWords(event, 4)}</span>
              <span class="entry-title" dir="auto">
                {event.title}
              </span>
              <span class="entry-facts">
                {[storyCount(event.size), event.from && event.to && days(event.from, event.to), event.top]
                  .filter(Boolean)
                  .join(" · ")}
              </span>
              <Mix shares={event.emotions} palette={palette} />
            </a>
          </li>
        ))}
      </ul>
      {more}
    </section>
  );
}

export function Surprises({ report: { surprises, forecaster }, palette }: PartProps): JSX.Element {
  const [shown, more] = usePaged(surprises, PAGE);
  return (
    <section class="card">
      <div>
        <h2>Surprises</h2>
        <p class="footnote">{forecaster}</p>
      </div>
      {shown.length === 0 && <p class="quiet">Every story’s votes fell within its forecast ranges.</p>}
      <ul class="entries">
        {shown.map((story) => (
          <li key={story.id} class="contrast">
            <span>
              <a class="entry-title" dir="auto" href={linkTo("network", { story: story.id })}>
                {story.title}
              </a>
              <span class="entry-facts">
                {[story.time && day(story.time), story.group, surpriseInWords(story)]
                  .filter(Boolean)
                  .join(" · ")}{" "}
                <SourceLink link={story.link} />
              </span>
            </span>
            <Leader name="Forecast" label={story.label} shares={story.forecast} palette={palette} />
            <Leader name="Readers" label={story.label} shares={story.emotions} palette={palette} />
          </li>
        ))}
      </ul>
      {more}
    </section>
  );
}

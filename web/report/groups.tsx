import type { JSX } from "preact";
import { points, realChanges } from "../../src/report/wording.js";
import type { Report } from "../../src/server/schemas/report.js";
import { storyCount } from "../format.js";
import { Leader } from "../parts/bars.js";
import { usePaged } from "../parts/paged.js";
import type { PartProps } from "./mood.js";

const PAGE = 8;

function describeChanges(changes: Report["changes"]["emotions"]): string {
  if (!changes) return "There is too little to compare it with.";
  const real = realChanges(changes).map(([label, { change }]) => `${label} ${points(change)}`);
  return real.length > 0 ? `Beyond noise, in points: ${real.join(", ")}.` : "No change exceeds noise.";
}

function Disagreements({ report, palette }: PartProps): JSX.Element {
  const [shown, more] = usePaged(report.disagreements, PAGE);
  return (
    <section class="stack">
      <h3 class="eyebrow">Events that they took differently</h3>
      <ul class="entries">
        {shown.map(({ event, title, label, groups }) => (
          <li key={event} class="contrast">
            <span class="entry-title" dir="auto">
              {title}
            </span>
            {[groups[0], groups[groups.length - 1]].map(({ name, emotions }) => (
              <Leader key={name} name={name} label={label} shares={emotions} palette={palette} />
            ))}
          </li>
        ))}
      </ul>
      {more}
    </section>
  );
}

export function Groups({ report, palette }: PartProps): JSX.Element {
  const [shown, more] = usePaged(report.groups, PAGE);
  return (
    <section class="card groups">
      <h2>By {report.by}</h2>
      <ul class="entries">
        {shown.map(({ name, stories, emotions, previous, changes }) => (
          <li key={name} class="contrast">
            <span>
              <bdi class="entry-title">{name}</bdi>
              <span class="entry-facts">
                {storyCount(stories)}. {emotions && describeChanges(changes.emotions)}
              </span>
            </span>
            {emotions && <Leader name="Now" shares={emotions} palette={palette} />}
            {previous.emotions && <Leader name="Before" shares={previous.emotions} palette={palette} />}
          </li>
        ))}
      </ul>
      {more}
      {report.disagreements.length > 0 && <Disagreements report={report} palette={palette} />}
    </section>
  );
}

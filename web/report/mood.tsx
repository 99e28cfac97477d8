/** The period's mood beside that of the period before. */
import type { JSX } from "preact";
import { points, summaryOf } from "../../src/report/wording.js";
import type { Report } from "../../src/server/schemas/report.js";
import { dayOf, type Span } from "../days.js";
import { days, percent, spanName, storyCount } from "../format.js";
import { Swatch } from "../parts/bars.js";
import { type Amounts, type Palette, ranked } from "../shares.js";
import { ShareChart } from "../trends/chart.js";
import { calendarOf, type Tally } from "../trends/periods.js";

export interface PartProps {
  report: Report;
  palette: Palette;
}

type Changes = Report["changes"]["emotions"];

interface TableProps {
  name: string;
  now: Amounts | null;
  before: Amounts | null;
  changes: Changes;
  palette: Palette;
}

function MoodTable({ name, now, before, changes, palette }: TableProps): JSX.Element | null {
  if (!now) return null;
  return (
    <table class="figures">
      <caption class="eyebrow">{name}</caption>
      <thead>
        <tr>
          <td />
          {["Now", "Before", "Change"].map((title) => (
            <th key={title} scope="col" class="amount">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {ranked(now).map(([label, share]) => {
          const change = changes?.[label];
          return (
            <tr key={label}>
              <th scope="row">
                <Swatch colour={palette.get(label)}>{label}</Swatch>
              </th>
              <td class="amount">{percent(share)}</td>
              <td class="amount quiet">{before ? percent(before[label]) : "–"}</td>
              <td class="amount">
                {!change && "–"}
                {change?.significant && <b>{points(change.change)}</b>}
                {change && !change.significant && <span class="quiet">{points(change.change)}, noise</span>}
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

function tallyOf({
  stories,
  reactions,
  emotions,
}: Pick<Report["previous"], "stories" | "reactions" | "emotions">): Tally {
  return { stories, reactions, shares: emotions ?? {} };
}

function DayByDay({ report, palette }: PartProps): JSX.Element | null {
  const span: Span = [dayOf(report.days[0].day), dayOf(report.days.at(-1)?.day)];
  const calendar = calendarOf(span, "day");
  if (calendar.step !== "day") return null;
  return (
    <section class="stack">
      <h3 class="eyebrow">
        Day by day <span class="aside">{spanName(span)}</span>
      </h3>
      <ShareChart
        tallies={report.days.map(tallyOf)}
        whole={{ ...tallyOf(report), name: days(report.since, report.until) }}
        calendar={calendar}
        weighting="stories"
        palette={palette}
      />
    </section>
  );
}

export function Mood({ report, palette }: PartProps): JSX.Element {
  const { previous, changes, emotions, forecasts } = report;
  return (
    <section class="card mood">
      <h2>The mood</h2>
      <p class="lead">{summaryOf(report)}</p>
      <p class="footnote">
        Before: {storyCount(previous.stories)} in {days(previous.since, previous.until)}. Changes are in
        points.
      </p>
      <div class="pair">
        <MoodTable
          name="By story"
          now={emotions}
          before={previous.emotions}
          changes={changes.emotions}
          palette={palette}
        />
        <MoodTable
          name="By reactions"
          now={report.weighted}
          before={previous.weighted}
          changes={changes.weighted}
          palette={palette}
        />
      </div>
      {forecasts > 0 && <p class="footnote">Forecasts stand in for {storyCount(forecasts)} without votes.</p>}
      <DayByDay report={report} palette={palette} />
    </section>
  );
}

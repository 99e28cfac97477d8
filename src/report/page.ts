/** A report as one page that reads on a phone and on paper. */
import { barY, ruleX, ruleY } from "@observablehq/plot";
import { counted, percent } from "../base/reporter.js";
import { sum } from "../compute/arrays.js";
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
} from "../evaluate/reports/page.js";
import { FAINT, INK, QUIET } from "../evaluate/reports/style.js";
import type { NewsEvent } from "../network/events.js";
import type { StoryReference } from "../network/stories.js";
import type { Disagreement } from "./disagreements.js";
import type { Driver } from "./drivers.js";
import type { Change, Mood, Shares } from "./mood.js";
import { type Drivers, LEADING_EVENTS, type Report } from "./report.js";
import type { Surprise } from "./surprises.js";
import {
  dayAndMonth,
  daysInWords,
  driverName,
  points,
  realChanges,
  summaryOf,
  surpriseInWords,
} from "./wording.js";

const [DRIVERS_SHOWN, SURPRISES_SHOWN, DISAGREEMENTS_SHOWN, ROWS_SHOWN, SIDES_SHOWN] = [3, 8, 6, 15, 6];
/** A label's name fits on its part of a bar from this share on. */
const LEAST_NAMED_SHARE = 0.1;
const PIXELS_A_TICK = 70;

const STYLE = `
main { max-width: 62rem }
section > * + h3, .columns + * { margin-top: 1.2rem }
ul { list-style: none; padding: 0 }
.card { break-inside: avoid; overflow-wrap: anywhere }
.card h3 { font-size: 1rem; line-height: 1.3 }
.card h4 { font-size: .8rem; font-weight: 500; color: ${QUIET}; margin-top: .5rem }
.card p, .card li { font-size: .875rem }
.card li { display: flex; justify-content: space-between; gap: 1rem; padding: .15rem 0; font-variant-numeric: tabular-nums }
.card li > :last-child:not(:first-child) { white-space: nowrap; color: ${QUIET} }
.card .mix { margin: .35rem 0; height: 10px }
.bars { display: grid; grid-template-columns: fit-content(45%) 1fr auto; gap: 0 .6rem; align-items: center; font-size: .8rem }
.bars .mix { min-width: 0 }
.mood td small { display: block }
.noise { color: ${QUIET} }
.brief td, .brief th + th { min-width: 0 !important; padding-inline: .15rem }
@media screen and (max-width: 40rem) { .mood tr > :first-child { min-width: 0; overflow-wrap: normal } .brief { font-size: .8rem } .brief tr > :first-child { min-width: 7.5rem } .mood td, .mood th { padding-inline: .25rem } }
@media print { h2, h3, .note, .legend { break-after: avoid } .columns { grid-template-columns: 1fr 1fr } table { font-size: .8rem } }
`;

/** An export's link is text from a stranger, so only a web address becomes one. */
function linked({ title, link }: Pick<StoryReference, "title" | "link">): Markup {
  const text = markup`<bdi>${title || "(no text)"}</bdi>`;
  return link && /^https?:\/\//i.test(link) ? markup`<a href="${link}" rel="noreferrer">${text}</a>` : text;
}

function leading(shares: Shares): string {
  return Object.entries(shares)
    .filter(([, share]) => share >= LEAST_NAMED_SHARE)
    .sort((a, b) => b[1] - a[1])
    .map(([label, share]) => `${label} ${percent(share)}`)
    .join(", ");
}

function mix(shares: Shares, palette: Palette): Markup {
  const parts = Array.from(
    palette,
    ([label, colour]) => markup`<i style="width:${percent(shares[label] ?? 0, 1)};background:${colour}"></i>`,
  );
  return markup`<span class="mix" role="img" aria-label="${leading(shares)}">${parts}</span>`;
}

function cards(items: Markup[]): Markup {
  return markup`<div class="columns">${items.map((item) => markup`<div class="card">${item}</div>\n`)}</div>`;
}

function changeCell(change: Change | undefined): Markup {
  if (!change) return markup`<td>·</td>`;
  const noise = markup`<small>±${(100 * change.margin).toFixed(1)}</small>`;
  return change.significant
    ? markup`<td><strong>${change.change > 0 ? "▲" : "▼"} ${points(change.change)}</strong>${noise}</td>`
    : markup`<td class="noise">${points(change.change)}${noise}</td>`;
}

function moodTable(report: Report, palette: Palette): Markup {
  const { labels, emotions, previous, changes } = report;
  const kinds = (["emotions", "weighted"] as const).filter((kind) => report[kind]);
  const cellsOf = (label: string, kind: (typeof kinds)[number]): Markup[] => {
    const was = previous[kind] && markup`<small>was ${percent(previous[kind][label])}</small>`;
    const share = markup`<td>${percent((report[kind] as Shares)[label])}${was}</td>`;
    return changes[kind] ? [share, changeCell(changes[kind][label])] : [share];
  };
  return grid(
    [
      "Emotion",
      ...kinds.flatMap((kind) => [
        kind === "emotions" ? "By story" : "By reactions",
        ...(changes[kind] ? ["Change"] : []),
      ]),
    ],
    labels
      .toSorted((a, b) => emotions[b] - emotions[a])
      .map((label) => [swatch(label, palette), ...kinds.flatMap((kind) => cellsOf(label, kind))]),
    "mood",
  );
}

function dayChart({ days, since, labels }: Report, palette: Palette): Markup | false {
  if (days.length < 2) return false;
  const cells = days.flatMap(({ day, emotions }) =>
    emotions ? labels.map((label) => ({ day, label, share: emotions[label] })) : [],
  );
  const start = days.findIndex(({ day }) => day === since);
  const drawing = wideChart("Each day's mood, by story", (width) => {
    const step = Math.ceil((days.length * PIXELS_A_TICK) / width);
    const margins = { marginLeft: 42, marginRight: 8 };
    const halfBand = (width - margins.marginLeft - margins.marginRight) / days.length / 2;
    return {
      ...margins,
      height: 220,
      x: {
        type: "band",
        domain: days.map(({ day }) => day),
        ticks: days.filter((_, place) => (place - Math.max(0, start)) % step === 0).map(({ day }) => day),
        tickFormat: (day: string) => dayAndMonth(day).replace(/( \w{3}).*/, "$1"),
        label: null,
        round: false,
      },
      y: { domain: [0, 1], ticks: 2, tickFormat: (share: number) => percent(share), label: null },
      color: { domain: [...palette.keys()], range: [...palette.values()] },
      marks: [
        barY(cells, {
          x: "day",
          y: "share",
          fill: "label",
          fillOpacity: ({ day }) => (day < since ? 0.45 : 1),
        }),
        ruleX(start > 0 ? [since] : [], { dx: -halfBand, stroke: INK }),
        ruleY([0], { stroke: FAINT }),
      ],
    };
  });
  return markup`<h3>Day by day${start > 0 && markup` <small>(the period before is pale)</small>`}</h3>${legend(palette)}${drawing}`;
}

function driverList(heading: string, { events, sections }: Drivers, most: number): Markup | false {
  const item = (name: Markup, { effect }: Driver): Markup =>
    markup`<li><span>${name}</span><span>${points(effect)}</span></li>`;
  const items = [
    ...events.slice(0, most).map((driver) => item(linked({ ...driver, title: driverName(driver) }), driver)),
    ...sections.slice(0, Math.ceil(most / 2)).map((driver) => item(markup`Section: ${driver.name}`, driver)),
  ];
  return items.length > 0 && markup`<h4>${heading}</h4><ul>${items}</ul>`;
}

function driverCard({ drivers, changes, emotions }: Report, label: string, palette: Palette): Markup {
  const moved = changes.emotions?.[label];
  const movement =
    moved &&
    driverList(
      `Behind its change of ${points(moved.change)}${moved.significant ? "" : ", which is within noise"}`,
      drivers[label].change,
      moved.significant ? DRIVERS_SHOWN : 1,
    );
  const level = driverList("What adds most to it", drivers[label], DRIVERS_SHOWN);
  return markup`<h3>${swatch(label, palette)} ${percent(emotions[label])}</h3>${level}${movement}`;
}

function eventCard(event: NewsEvent, { references }: Report, palette: Palette): Markup {
  const { size, from = "", to = "", emotions, words, forecasts, ids, central } = event;
  const days = daysInWords({ since: from.slice(0, 10), until: to.slice(0, 10) }).replace(/ \d+$/, "");
  const titles = new Set([event.title]);
  const others = ids
    .filter((id) => id !== central && Object.hasOwn(references, id))
    .map((id) => references[id])
    .filter(({ title }) => !titles.has(title) && titles.add(title));
  return markup`<h3>${linked(event)}</h3>
<p><small>${counted(size, "story", "stories")} · ${days} · <bdi>${words.slice(0, 4).join(", ")}</bdi></small></p>
${mix(emotions, palette)}<p>${leading(emotions)}${forecasts > 0 && ` (${forecasts} of ${size} forecast)`}</p>
<ul>${others.map((story) => markup`<li><small>${linked(story)}</small></li>`)}</ul>`;
}

function bars(rows: [name: string, shares: Shares][], label: string, palette: Palette): Markup {
  const cells = rows.map(
    ([name, shares]) =>
      markup`<bdi>${name}</bdi>${mix(shares, palette)}<span>${label} ${percent(shares[label])}</span>`,
  );
  return markup`<div class="bars">${cells}</div>`;
}

function surpriseCard(surprise: Surprise, palette: Palette): Markup {
  const { time = "", group, audience, votes, emotions, forecast, label } = surprise;
  const facts = [
    dayAndMonth(time),
    group ?? audience,
    counted(Math.round(sum(Object.values(votes))), "reaction"),
  ];
  return markup`<h3>${linked(surprise)}</h3><p><small><bdi>${facts.filter(Boolean).join(" · ")}</bdi></small></p>
<p>${surpriseInWords(surprise)}</p>${bars(
    [
      ["Forecast", forecast],
      ["Readers", emotions],
    ],
    label,
    palette,
  )}`;
}

function disagreementCard(
  { event, title, label, groups }: Disagreement,
  { events }: Report,
  palette: Palette,
): Markup {
  const half = SIDES_SHOWN / 2;
  const sides = groups.length > SIDES_SHOWN ? [...groups.slice(0, half), ...groups.slice(-half)] : groups;
  const rows = sides.map(({ name, stories, emotions }): [string, Shares] => [
    `${name} (${stories})`,
    emotions,
  ]);
  return markup`<h3>${linked({ title, link: events.find(({ id }) => id === event)?.link })}</h3>${bars(rows, label, palette)}`;
}

function partTable(
  heading: string,
  parts: (Mood & { name: string; changes?: Report["changes"] })[],
  palette: Palette,
): Markup {
  const present = parts.filter(({ stories }) => stories > 0);
  const rows = present
    .slice(0, ROWS_SHOWN)
    .map(({ name, stories, emotions, changes }): [Markup, ...Markup[]] => {
      const moved = new Map(realChanges(changes?.emotions ?? null));
      const cellOf = ([label, colour]: [string, string]): Markup => {
        if (!emotions) return markup`<td>·</td>`;
        const change = moved.get(label)?.change;
        const mark =
          change !== undefined &&
          markup`<small>${change > 0 ? "▲" : "▼"} ${Math.round(100 * Math.abs(change))}</small>`;
        return heatCell(colour, emotions[label], markup`${percent(emotions[label])}${mark}`);
      };
      return [
        markup`<bdi>${name}</bdi><small>${counted(stories, "story", "stories")}</small>`,
        ...Array.from(palette, cellOf),
      ];
    });
  const rest =
    present.length > ROWS_SHOWN &&
    markup`<p class="note">These are the ${ROWS_SHOWN} largest of ${present.length}.</p>`;
  return markup`${grid([heading, ...palette.keys()], rows, "map brief")}${rest}`;
}

export function reportAsPage(report: Report): string {
  const { labels, emotions, previous, events, surprises, sections, groups, disagreements, by, notes } =
    report;
  const palette = paletteFor(labels);
  const comparison = report.changes.emotions
    ? ` Changes are in points against ${daysInWords(previous)} (${counted(previous.stories, "story", "stories")}); ± is the margin of noise, and bold ones exceed it.`
    : "";
  return page(
    `Readers' mood, ${daysInWords(report)}`,
    summaryOf(report),
    [
      section(
        "The mood",
        `By story, each story counts once. By reactions, a popular one counts for more.${comparison}`,
        markup`${moodTable(report, palette)}${dayChart(report, palette)}`,
      ),
      section(
        "What drove each emotion",
        "The points that an event or a section adds to the emotion's share by story.",
        cards(
          labels
            .toSorted((a, b) => emotions[b] - emotions[a])
            .map((label) => driverCard(report, label, palette)),
        ),
      ),
      events.length > 0 &&
        section(
          "The largest events",
          `Of ${counted(events.length, "event")} with two or more stories in the period.`,
          markup`${legend(palette)}${cards(events.slice(0, LEADING_EVENTS).map((event) => eventCard(event, report, palette)))}`,
        ),
      surprises.length > 0 &&
        section(
          "Surprises",
          `The votes that fell furthest outside their forecasts. ${report.forecaster}`,
          markup`${legend(palette)}${cards(surprises.slice(0, SURPRISES_SHOWN).map((surprise) => surpriseCard(surprise, palette)))}`,
        ),
      by !== null &&
        groups.length > 0 &&
        section(
          `By ${by}`,
          "An arrow marks a change, in points, that exceeds noise.",
          partTable(by, groups, palette),
        ),
      disagreements.length > 0 &&
        section(
          "One event, taken differently",
          "The groups at each end, with their numbers of stories.",
          markup`${legend(palette)}${cards(disagreements.slice(0, DISAGREEMENTS_SHOWN).map((split) => disagreementCard(split, report, palette)))}`,
        ),
      sections.length > 0 &&
        section(
          "By section",
          "A built-in model gives each story its section.",
          partTable("Section", sections, palette),
        ),
      section(
        "Notes",
        "Days are in UTC.",
        notes.map((note) => markup`<p class="note">${note}</p>`),
      ),
    ],
    STYLE,
  );
}

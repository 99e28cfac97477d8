/** What `/report` takes and returns. */
import { z } from "@hono/zod-openapi";
import { StoryEvent } from "./events.js";
import { ModelName } from "./requests.js";
import { reference, Shares, Votes } from "./results.js";

export const ReportQuery = z.strictObject({
  model: ModelName,
  since: z.string().optional().describe("The first day, as YYYY-MM-DD. By default six days before the last."),
  until: z.string().optional().describe("The last day, which counts. By default that of the last story."),
  by: z.string().optional().describe("A column whose groups to compare. Stored stories have `audience`."),
  format: z.enum(["json", "html"]).default("json").describe("`html` is the page of `moodcast report --out`."),
});
export type ReportQuery = z.infer<typeof ReportQuery>;

const Mood = z.object({
  stories: z.number(),
  voted: z.number(),
  forecasts: z
    .number()
    .describe("How many stories have no votes, and count in `emotions` by their forecasts."),
  reactions: z.number(),
  emotions: Shares.nullable().describe("The mean shares, each story counting once."),
  weighted: Shares.nullable().describe("The shares of all the reactions together."),
});

const ChangeByLabel = z
  .record(z.string(), z.object({ change: z.number(), margin: z.number(), significant: z.boolean() }))
  .nullable();
const Changes = z.object({ emotions: ChangeByLabel, weighted: ChangeByLabel });
const Driver = z.object({
  id: z.string().optional().describe("An event's id."),
  name: z.string(),
  link: z.string().optional(),
  stories: z.number(),
  effect: z.number().describe("What it adds to the emotion's mean share, or to the change in that."),
});
const Drivers = z.object({ events: z.array(Driver), sections: z.array(Driver) });
const days = { since: z.string(), until: z.string() };
const Story = z.object({ ...reference, group: z.string().optional() });
const Part = Mood.extend({ name: z.string(), previous: Mood });

export const Report = Mood.extend({
  ...days,
  span: z.object({ from: z.string(), to: z.string() }).describe("The first and last day of all the stories."),
  labels: z.array(z.string()),
  emotions: Shares,
  previous: Mood.extend(days),
  changes: Changes,
  days: z.array(Mood.extend({ day: z.string() })),
  events: z.array(StoryEvent).describe("Largest first, with only their stories of the period."),
  sections: z.array(Part),
  drivers: z.record(z.string(), Drivers.extend({ change: Drivers })),
  surprises: z.array(
    Story.extend({
      votes: Votes,
      emotions: Shares,
      forecast: Shares,
      label: z.string(),
      interval: z.tuple([z.number(), z.number()]),
      gap: z.number().describe("How far outside the interval, after allowing for the luck of few votes."),
    }),
  ),
  forecaster: z.string().describe("Which model forecast the period."),
  by: z.string().nullable(),
  groupings: z.array(z.string()).describe("Some values that `by` can take."),
  groups: z.array(Part.extend({ changes: Changes })),
  disagreements: z.array(
    z.object({
      event: z.string(),
      title: z.string(),
      label: z.string(),
      gap: z.number(),
      groups: z.array(z.object({ name: z.string(), stories: z.number(), emotions: Shares })),
    }),
  ),
  references: z
    .record(z.string(), Story)
    .describe("By id, the most central stories of the events singled out."),
  notes: z.array(z.string()),
}).openapi("Report");
export type Report = z.infer<typeof Report>;

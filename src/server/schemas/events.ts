/** What `/events` and `/map` take and return. */
import { z } from "@hono/zod-openapi";
import { ModelName } from "./requests.js";
import { reference, Shares, StandIn, Votes } from "./results.js";

function numberIn(schema: z.ZodNumber): z.ZodOptional<z.ZodType<number>> {
  return z.preprocess((text) => (text ? Number(text) : text), schema).optional();
}

const Method = z.enum(["linkage", "network"]);

export const EventsQuery = z.strictObject({
  model: ModelName,
  method: Method.optional().describe(
    "By words and time, or by the paper's network, which `threshold` and `quantile` imply.",
  ),
  cohesion: numberIn(z.number().gt(0).lt(1)).describe("For linkage: higher gives smaller, tighter events."),
  days: numberIn(z.number().gt(0)).describe("For linkage: a similarity falls to 1/e over this many days."),
  threshold: numberIn(z.number().min(0)).describe(
    "Link stories closer than this. Chosen from the data unless given.",
  ),
  quantile: numberIn(z.number().min(0).max(1)).describe(
    "Choose the threshold that gives this share of stories a link.",
  ),
  minSize: numberIn(z.number().int().min(1)).describe("The fewest stories that make an event."),
});
export type EventsQuery = z.infer<typeof EventsQuery>;

export const StoryEvent = z
  .object({
    id: z.string().describe("It stays the same as other stories come and go."),
    size: z.number(),
    title: z.string(),
    central: z.string().describe("The id of the story that gives the title and link."),
    link: z.string().optional(),
    words: z.array(z.string()),
    emotions: Shares.describe("Its stories' mean shares. Empty if none has votes or a forecast."),
    top: z.string().nullable(),
    forecasts: z.number().describe("How many of its stories have no votes, and count by their forecasts."),
    cmp: z.number().nullable().describe("The mean correlation between its stories' votes."),
    cvp: z.number().nullable().describe("The variance of those correlations."),
    mn: z.number().describe("The mean number of votes a voted story."),
    from: z.string().optional(),
    to: z.string().optional(),
    ids: z.array(z.string()).describe("In time order."),
  })
  .openapi("Event");
export type StoryEvent = z.infer<typeof StoryEvent>;

export const Events = z.object({
  method: Method,
  cohesion: z.number().nullable().describe("Null for network."),
  threshold: z.number().nullable().describe("Null for linkage."),
  modularity: z.number().nullable().describe("Null for linkage."),
  labels: z.array(z.string()),
  unattached: z.number().describe("How many stories belong to no event."),
  meanCmp: z.number().nullable(),
  shuffledCmp: z.number().nullable().describe("The mean CMP of random events of the same sizes."),
  events: z.array(StoryEvent).describe("Largest first."),
});

const MappedStory = z.object({
  ...reference,
  votes: Votes,
  forecast: StandIn,
  event: z.string().nullable(),
  x: z.number(),
  y: z.number(),
});
export type MappedStory = z.infer<typeof MappedStory>;

export const StoryMap = Events.extend({
  stories: z.array(MappedStory),
  edges: z
    .array(z.tuple([z.number(), z.number(), z.number()]))
    .describe("Two positions in `stories`, and the distance between them."),
});
export type StoryMap = z.infer<typeof StoryMap>;

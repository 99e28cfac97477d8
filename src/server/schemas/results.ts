/** What the endpoints return. The compiler holds the library's results, and the explorer, to these. */
import { z } from "@hono/zod-openapi";

export const Shares = z.record(z.string(), z.number()).describe("Each label's share. They sum to 1.");
export const Votes = z.record(z.string(), z.number()).describe("How many readers chose each label.");
const Pairs = z.array(z.object({ from: z.string(), to: z.string(), mass: z.number() }));
const Alike = z.boolean().describe("False if it is only the nearest of unrelated stories.");
const Scores = z.object({ acc1: z.number(), ap: z.number() });
export const StandIn = Shares.optional().describe("The forecast shares of a story that has no votes.");
export const reference = {
  id: z.string(),
  title: z.string(),
  time: z.string().optional(),
  audience: z.string().optional(),
  link: z.string().optional(),
};

export const Failure = z.object({ error: z.string() }).openapi("Failure");

const WordEffects = z.array(z.object({ word: z.string(), effect: z.number() }));

export const Evidence = z.object({
  words: z.record(z.string(), WordEffects),
  against: WordEffects.describe("The words that lower the leading label's share."),
  audience: z
    .record(z.string(), WordEffects)
    .optional()
    .describe("The words that raise each label for this audience above the average."),
  neighbours: z
    .array(
      z.object({
        ...reference,
        distance: z.number(),
        weight: z.number().describe("Its part in the forecast: 0 if it had no vote."),
        alike: Alike,
        votes: Votes,
        pairs: Pairs,
      }),
    )
    .optional(),
  topics: z.array(z.object({ label: z.string(), share: z.number(), words: z.array(z.string()) })).optional(),
});
export type Evidence = z.infer<typeof Evidence>;

export const Forecast = z
  .object({
    id: z.string(),
    emotions: Shares,
    top: z.string().nullable().describe("Null if the model has nothing to say about the text."),
    labels: z.array(z.string()).describe("Every label that applies, largest share first."),
    confidence: z.number().nullable().describe("The chance that `top` will be the most chosen."),
    intervals: z
      .record(z.string(), z.tuple([z.number(), z.number()]))
      .nullable()
      .describe("Each label's low and high, which hold the real share 80% of the time."),
    audience: z.string().optional().describe("The audience that it is for, if not the average."),
    language: z.string().nullable().describe("The text's language, or null if it has no letters."),
    reason: z.string().optional().describe("Why `top` is null. `emotions` is then the model's prior."),
    model: z.string().optional().describe("The built-in that answered."),
    evidence: Evidence.optional(),
  })
  .openapi("Forecast");
export type Forecast = z.infer<typeof Forecast>;

export const SimilarStories = z
  .object({
    id: z.string(),
    neighbours: z.array(
      z.object({
        ...reference,
        distance: z.number(),
        alike: Alike,
        votes: Votes,
        forecast: StandIn,
        pairs: Pairs.optional(),
      }),
    ),
    alike: z.boolean().describe("Whether any of them is really like the text."),
    reason: z.string().optional().describe("Why there are none."),
  })
  .openapi("SimilarStories");

export const ChangeReport = z
  .object({
    added: z.array(z.string()).describe("The ids that the new stories are stored under."),
    updated: z.array(z.string()).describe("The stored stories that documents named."),
    removed: z.array(z.string()),
    dropped: z.array(z.object({ ...reference, replacedBy: z.string(), distance: z.number() })),
    threshold: z.number().optional().describe("The distance within which stories were replaced."),
    unchanged: z.number().describe("How many of `updated` were just so already."),
    unvoted: z.number().describe("How many of the new stories have no votes."),
    skipped: z.number().describe("How many were left out for having no words, or having given way before."),
    refitted: z.boolean().describe("Whether the model was trained afresh on its stories."),
    stories: z.number().describe("How many stories the model now stores."),
  })
  .openapi("ChangeReport");

export const ModelCard = z
  .object({
    name: z.string().describe("What to send as `model`."),
    default: z.boolean().describe("Whether it answers requests that name no model."),
    builtIn: z.boolean(),
    writable: z.boolean().describe("Whether /documents may change it."),
    task: z.string().describe("reactions, emotions, topics or sections."),
    supervision: z.string(),
    period: z.tuple([z.string(), z.string()]).optional(),
    method: z.string(),
    summary: z.string(),
    labels: z.array(z.string()),
    prior: Shares,
    languages: z.array(z.string()),
    documents: z.number(),
    stories: z.number(),
    audiences: z
      .array(
        z.object({
          name: z.string(),
          documents: z.number(),
          period: z.tuple([z.string(), z.string()]).optional(),
        }),
      )
      .optional(),
    validation: Scores.extend({
      scheme: z.string(),
      n: z.number(),
      prior: Scores,
      builtIn: Scores.extend({ model: z.string() }).optional(),
    }).optional(),
  })
  .openapi("Model");
export type ModelCard = z.infer<typeof ModelCard>;

/** What the endpoints for social posts return. */
import { z } from "@hono/zod-openapi";
import { Evidence, Shares } from "./results.js";

const verdict = {
  id: z.string(),
  topic: z.string().nullable(),
  emotion: z.string().nullable(),
  reason: z.string().optional().describe("Why `topic`, `emotion` or both are null."),
};
const mix = { posts: z.number(), emotions: Shares, counts: z.record(z.string(), z.number()) };

export const Analysis = z
  .object({
    ...verdict,
    topics: Shares,
    emotions: Shares,
    language: z.string().nullable().describe("The post's language, or null if it has no letters."),
    topicModel: z.string().optional(),
    emotionModel: z.string().optional(),
    evidence: z.object({ topic: Evidence, emotion: Evidence }).optional(),
  })
  .openapi("Analysis");

const Post = z.object({
  ...verdict,
  author: z.string().optional().describe("In the first spelling that the file has."),
  text: z.string(),
});
export type Post = z.infer<typeof Post>;

const Profile = z
  .object({
    author: z.string(),
    topic: z.string().nullable(),
    top: z.string(),
    ...mix,
    intervals: z.record(z.string(), z.tuple([z.number(), z.number()])).describe("At 95% confidence."),
    period: z.string(),
    timeline: z.array(z.object({ start: z.string(), ...mix })),
    change: z
      .object({
        emotion: z.string(),
        before: z.number(),
        after: z.number(),
        since: z.string(),
        p: z.number(),
      })
      .nullable(),
  })
  .openapi("Profile");
export type Profile = z.infer<typeof Profile>;

export const PostsReport = z.object({
  notes: z.array(z.string()).describe("Which columns were read, and any warnings."),
  emotions: z.array(z.string()).describe("The labels of the emotion models that answered."),
  posts: z.array(Post),
  authors: z.number(),
  profiles: z.array(Profile).describe("Those of the 200 authors with the most posts."),
});
export type PostsReport = z.infer<typeof PostsReport>;

export const PostsPreview = z.object({
  sheets: z.array(z.string()).describe("Empty unless the file is a workbook."),
  columns: z.array(z.object({ name: z.string(), samples: z.array(z.string()), counts: z.boolean() })),
  chosen: z
    .record(z.string(), z.union([z.string(), z.array(z.string())]))
    .describe("The columns for each role."),
  problem: z.string().optional().describe("Why the file cannot be read so."),
});
export type PostsPreview = z.infer<typeof PostsPreview>;

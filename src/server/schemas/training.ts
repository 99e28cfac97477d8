/** What `/train` takes and returns. */
import { z } from "@hono/zod-openapi";
import { Shares } from "./results.js";

const Column = z.string().optional();
const Scores = z.object({ acc1: z.number(), ap: z.number() });

export const Columns = z
  .strictObject({
    text: z.array(z.string()).optional().describe("Several are joined."),
    title: Column,
    votes: z.array(z.string()).optional(),
    label: Column,
    id: Column,
    time: Column,
    author: Column,
    audience: Column,
    link: Column,
    sheet: z.string().optional(),
    rows: z.string().optional().describe("The path to the rows in a JSON envelope."),
    header: z.boolean().optional().describe("False if a table's first row is data."),
    encoding: z.string().optional(),
    dateOrder: z.enum(["dmy", "mdy"]).optional(),
    decimalMark: z.enum([".", ","]).optional(),
  })
  .describe(
    'How to read the file. Columns are found by their names unless named here; "none" names no column.',
  )
  .openapi("Columns");
export type Columns = z.infer<typeof Columns>;

export const Upload = z.object({ upload: z.string(), name: z.string(), bytes: z.number() }).openapi("Upload");
export type Upload = z.infer<typeof Upload>;

export const Preview = z
  .object({
    sheets: z.array(z.string()).describe("Empty unless the file is a workbook."),
    columns: z.array(z.object({ name: z.string(), samples: z.array(z.string()), counts: z.boolean() })),
    chosen: Columns,
    labels: z.array(z.string()).describe("Those in the first 200 rows."),
    rows: z
      .array(
        z.object({
          id: z.string(),
          title: z.string().optional(),
          text: z.string().describe("Its opening, if it is long."),
          time: z.string().optional(),
          author: z.string().optional(),
          audience: z.string().optional(),
          votes: z.record(z.string(), z.number()).optional(),
          label: z.string().optional(),
          labels: z.array(z.string()).optional(),
        }),
      )
      .describe("The first five, as they would be read."),
    notes: z.array(z.string()),
    problem: z.string().optional().describe("Why the file cannot be trained on with these columns."),
  })
  .openapi("Preview");
export type Preview = z.infer<typeof Preview>;

export const Verdict = z
  .object({
    summary: z.string().describe("How good the model is, in plain words."),
    scheme: z.string().describe("Which rows were scored."),
    n: z.number(),
    model: Scores,
    guessing: Scores,
    builtIn: Scores.extend({ name: z.string() })
      .optional()
      .describe("Absent unless one can be scored on the same rows and labels."),
    labels: z
      .array(
        z.object({
          label: z.string(),
          support: z.number(),
          recall: z.number(),
          precision: z.number(),
          pearson: z.number(),
          weak: z.boolean().describe("Whether it was missed in most of the rows that it applies to."),
        }),
      )
      .describe("Weakest first."),
    misses: z
      .array(z.object({ id: z.string(), title: z.string(), predicted: Shares, actual: Shares }))
      .describe("Worst first."),
    outdated: z.literal(true).optional().describe("Set if the model has changed since."),
  })
  .openapi("Verdict");
export type Verdict = z.infer<typeof Verdict>;

const Mode = z
  .enum(["new", "replace", "grow"])
  .describe("`new` refuses a name that is taken. `grow` adds the rows to the model.");
export type Mode = z.infer<typeof Mode>;

export const TrainRequest = z.strictObject({
  model: z.string().optional().describe("The name to save it under."),
  upload: z.string().optional().describe("From /train/uploads. Send this or `example`."),
  example: z.boolean().optional().describe('Train on the example stories, as "example" unless named.'),
  columns: Columns.optional(),
  mode: Mode.optional(),
  fast: z.boolean().optional().describe("Learn from words alone. The server's own tier unless given."),
});
export type TrainRequest = z.infer<typeof TrainRequest>;

export const Job = z
  .object({
    id: z.string(),
    model: z.string(),
    mode: Mode,
    state: z.enum(["running", "done", "failed", "cancelled"]),
    step: z.string(),
    progress: z.object({ activity: z.string(), done: z.number(), total: z.number().optional() }).optional(),
    notes: z.array(z.string()),
    error: z.string().optional().describe("Why it failed or stopped."),
    verdict: Verdict.optional().describe("Absent if there were too few new rows to score."),
    grown: z.object({ added: z.number(), updated: z.number(), stories: z.number() }).optional(),
  })
  .openapi("Job");
export type Job = z.infer<typeof Job>;

export const TrainedModel = z
  .object({ name: z.string(), bytes: z.number(), modified: z.string(), verdict: Verdict.optional() })
  .openapi("TrainedModel");
export type TrainedModel = z.infer<typeof TrainedModel>;

export const TrainingStatus = z.object({
  folder: z.string().describe("Where the models are kept."),
  writable: z.boolean(),
  mostBytes: z.number().describe("The limit for an upload."),
  models: z.array(TrainedModel).describe("Newest first."),
  jobs: z.array(Job).describe("The last 20 since the server started, newest first."),
});
export type TrainingStatus = z.infer<typeof TrainingStatus>;

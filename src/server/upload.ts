/** Reads and analyses an uploaded file. It is one task, so that none of it runs on the event loop. */
import { profileReport } from "../api/profile.js";
import { type Cell, csvLines } from "../base/csv.js";
import { InputError } from "../base/errors.js";
import { counted, listeningReporter, silentReporter } from "../base/reporter.js";
import type { Task } from "../compute/task.js";
import { inlineRunner } from "../compute/threads.js";
import { type Document, fullText } from "../corpus/document.js";
import { previewSource } from "../corpus/preview.js";
import { type ReadOptions, streamDocuments } from "../corpus/read.js";
import {
  type Analysis,
  analysisOf,
  type Pipeline,
  type PostForecasts,
  streamPipeline,
} from "../posts/analysis.js";
import { ProfileBuilder } from "../posts/profiles.js";
import type { Post, PostsPreview, PostsReport } from "./schemas/posts.js";

export interface Upload {
  /** Only tells the format, and names the file in messages. */
  name: string;
  bytes: Uint8Array;
  columns: ReadOptions;
  format: "json" | "csv" | "html" | "preview";
  mostPosts: number;
}

interface AnalysedPost {
  document: Document;
  forecasts: PostForecasts;
  analysis: Analysis;
}

const MOST_AUTHORS = 200;

async function rowsOf(pipeline: Pipeline, upload: Upload, notes: string[]): Promise<AnalysedPost[]> {
  const { name, bytes, columns, mostPosts } = upload;
  const options = { ...columns, supervised: false, reporter: listeningReporter(notes) };
  const documents: Document[] = [];
  for await (const batch of streamDocuments({ name, bytes }, options)) {
    if (documents.length + batch.length > mostPosts) {
      const limit = counted(mostPosts, "post");
      throw new InputError(`${name}: this is past the limit of ${limit} an upload. Use "moodcast analyze".`);
    }
    for (const document of batch) documents.push(document);
  }
  if (documents.length === 0) throw new InputError(`${name}: there are no rows.`);
  const rows: AnalysedPost[] = [];
  for await (const [posts, answered] of streamPipeline(pipeline, [documents], {
    runner: inlineRunner,
    reporter: silentReporter,
  })) {
    for (const [row, document] of posts.entries()) {
      rows.push({ document, forecasts: answered[row], analysis: analysisOf(answered[row]) });
    }
  }
  return rows;
}

function labelsOf(rows: AnalysedPost[], side: keyof PostForecasts): string[] {
  return [...new Set(rows.flatMap(({ forecasts }) => Object.keys(forecasts[side].emotions)))];
}

function builderOf(rows: AnalysedPost[]): ProfileBuilder {
  const builder = new ProfileBuilder();
  for (const { document, forecasts } of rows) builder.add(document, forecasts);
  return builder;
}

function reportOf(rows: AnalysedPost[], notes: string[]): PostsReport {
  const builder = builderOf(rows);
  const profiles = builder.build();
  const authors = [...new Set(profiles.map(({ author }) => author))];
  const busiest = new Set(authors.slice(0, MOST_AUTHORS));
  const postOf = ({ document, analysis: { id, topic, emotion, reason } }: AnalysedPost): Post => {
    const author = document.author === undefined ? undefined : builder.nameOf(document.author);
    return { id, topic, emotion, reason, author, text: fullText(document) };
  };
  return {
    notes,
    emotions: labelsOf(rows, "emotion"),
    posts: rows.map(postOf),
    authors: authors.length,
    profiles: profiles.filter(({ author }) => busiest.has(author)),
  };
}

function pageOf(rows: AnalysedPost[]): Promise<string> {
  const builder = builderOf(rows);
  return profileReport(builder.build(), builder.leftOut);
}

async function previewOf({ name, bytes, columns: given }: Upload): Promise<PostsPreview> {
  const { sheets, columns, chosen, problem } = await previewSource(
    { name, bytes },
    { ...given, supervised: false },
  );
  return { sheets, columns, chosen, problem };
}

/** The posts themselves beside their results, for a spreadsheet. */
function tableOf(rows: AnalysedPost[]): string {
  const [topics, emotions] = [labelsOf(rows, "topic"), labelsOf(rows, "emotion")];
  const header = [
    ...["id", "time", "author", "text", "topic", "emotion", "reason"],
    ...topics.map((label) => `topic:${label}`),
    ...emotions.map((label) => `emotion:${label}`),
  ];
  const lines = rows.map(({ document, analysis }): Cell[] => [
    ...[document.id, document.time, document.author, fullText(document)],
    ...[analysis.topic, analysis.emotion, analysis.reason],
    ...topics.map((label) => analysis.topics[label]),
    ...emotions.map((label) => analysis.emotions[label]),
  ]);
  // Without the byte order mark, Excel reads UTF-8 as the system's code page.
  return `\ufeff${csvLines([header, ...lines])}`;
}

/** Its result is the response's body. */
export const uploadTask: Task<Pipeline, Upload, string> = {
  name: "upload",
  prepare(pipeline: Pipeline): (upload: Upload) => Promise<string> {
    return async (upload) => {
      if (upload.format === "preview") return JSON.stringify(await previewOf(upload));
      const notes: string[] = [];
      const rows = await rowsOf(pipeline, upload, notes);
      if (upload.format === "html") return pageOf(rows);
      return upload.format === "csv" ? tableOf(rows) : JSON.stringify(reportOf(rows, notes));
    };
  },
};

/** The explorer's calls to the HTTP API. */
import type { StoryMap } from "../src/server/schemas/events.js";
import type { PostsReport } from "../src/server/schemas/posts.js";
import type { Report } from "../src/server/schemas/report.js";
import type { Forecast, ModelCard } from "../src/server/schemas/results.js";
import type { Columns, Job, Preview, TrainingStatus, TrainRequest } from "../src/server/schemas/training.js";
import { call, callForJson, type Query, sendFile } from "./http.js";
import type { Days, Grouping } from "./route.js";

export async function listModels(signal: AbortSignal): Promise<ModelCard[]> {
  return (await callForJson<{ models: ModelCard[] }>("models", { signal })).models;
}

interface ForecastRequest {
  texts: { title: string; text: string; audience?: string }[];
  model?: string;
  explain?: boolean;
}

export async function predict(body: ForecastRequest, signal: AbortSignal): Promise<Forecast[]> {
  return (await callForJson<{ results: Forecast[] }>("predict", { body, signal })).results;
}

export function fetchMap(model: string, grouping: Grouping, signal: AbortSignal): Promise<StoryMap> {
  return callForJson("map", { query: { model, ...grouping }, signal });
}

export type ReportQuery = Days & { model: string; by?: string };

export function fetchReport(query: ReportQuery, signal: AbortSignal): Promise<Report> {
  return callForJson("report", { query: { ...query }, signal });
}

export async function exportReport(query: ReportQuery): Promise<Blob> {
  return (await call("report", { query: { ...query, format: "html" } })).blob();
}

export type FilePreview = Pick<Preview, "sheets" | "columns" | "chosen" | "problem">;

/** A file of posts. The server keeps nothing, so each call sends it again. */
export interface PostsFile {
  file: File;
  /** The choices that the user made about how to read it. */
  columns: Columns;
}

function sendPosts({ file, columns }: PostsFile, format: string, signal?: AbortSignal): Promise<Response> {
  const query: Query = { name: file.name, ...columns, strictDates: true, format };
  return call("posts", { query, body: file, signal });
}

export async function analyzePosts(posts: PostsFile, signal: AbortSignal): Promise<PostsReport> {
  return (await sendPosts(posts, "json", signal)).json();
}

export async function previewPosts(posts: PostsFile, signal: AbortSignal): Promise<FilePreview> {
  return (await sendPosts(posts, "preview", signal)).json();
}

export async function exportPosts(posts: PostsFile, format: "csv" | "html"): Promise<Blob> {
  return (await sendPosts(posts, format)).blob();
}

export function fetchTraining(signal: AbortSignal): Promise<TrainingStatus> {
  return callForJson("train", { signal });
}

/** Gives the id under which the server holds the file. */
export async function uploadExport(
  file: File,
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<string> {
  return (await (await sendFile("train/uploads", file, onProgress, signal)).json()).upload;
}

export function discardExport(id: string): Promise<unknown> {
  return call("train/uploads", { method: "DELETE", query: { id } });
}

export function previewExport(upload: string, columns: Columns, signal: AbortSignal): Promise<Preview> {
  return callForJson("train/preview", { body: { upload, columns }, signal });
}

export function startJob(body: TrainRequest): Promise<Job> {
  return callForJson("train", { body });
}

export function fetchJob(id: string, signal: AbortSignal): Promise<Job> {
  return callForJson("train/jobs", { query: { id }, signal });
}

export function cancelJob(id: string): Promise<Job> {
  return callForJson("train/jobs", { method: "DELETE", query: { id } });
}

export async function exportModel(model: string, stories: boolean): Promise<Blob> {
  return (await call("train/models", { query: { model, stories } })).blob();
}

export function deleteModel(model: string): Promise<unknown> {
  return call("train/models", { method: "DELETE", query: { model } });
}

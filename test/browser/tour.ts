import { vi } from "vitest";
import { scratchFile } from "../support/files.js";
import { HOSTILE, serve, twoAudiences } from "./support.js";

const POSTS = `author,text\n${HOSTILE},I love this team ${HOSTILE}\nana,Third cancelled flight this week 😡\n`;

/** A server whose one model has a script in every title, and was trained over HTTP, so that it has a verdict. */
export async function serveHostileModel() {
  const server = await serve();
  const body = (await twoAudiences(` ${HOSTILE}`)).map((story) => JSON.stringify(story)).join("\n");
  const { upload } = (await server.call("/train/uploads?name=papers.jsonl", { body })).body;
  const { id } = (await server.post("/train", { model: "papers", upload })).body;
  const isOver = async () => (await server.get(`/train/jobs?id=${id}`)).body.state !== "running";
  await vi.waitUntil(isOver, { timeout: 100_000, interval: 200 });
  return server;
}

/** The way through every view from Draft: the control to press, a file to give, and a part that then shows users' text. */
export const STOPS = [
  { control: ".invitation button", part: ".findings:not(.stale)" },
  { control: "nav a[href^='#audience']", part: ".model" },
  { control: "nav a[href^='#report']", part: ".report" },
  { control: "nav a[href^='#network']", part: ".sidebar" },
  { control: ".sidebar .entry", part: ".sidebar:has(.scores)" },
  { control: ".sidebar .entry", part: ".marker" },
  { control: "nav a[href^='#trends']", part: "button.event-row" },
  { control: "nav a[href^='#posts']", file: scratchFile("posts.csv", POSTS), part: ".post" },
  { control: "[aria-label=Posts] summary", part: ".first-rows" },
];
export const FILE_INPUT = "[aria-label=Posts] input[type=file]";

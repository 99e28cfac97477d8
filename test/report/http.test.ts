import { load, report, train } from "moodcast";
import { beforeAll, expect, test } from "vitest";
import { Events } from "../../src/server/schemas/events.js";
import { Report } from "../../src/server/schemas/report.js";
import { scratchPath } from "../support/files.js";
import { type Server, startServer } from "../support/server.js";
import { threeWeeks } from "../support/weeks.js";

const path = scratchPath("desk.moodcast");
const asJson = (value: unknown) => JSON.parse(JSON.stringify(value));
let server: Server;

beforeAll(async () => {
  await (await train(threeWeeks, { fast: true })).save(path);
  server = await startServer(["--model", path, "--fast"]);
});

test("GET /report gives the library's report of the stored stories, and its page", async () => {
  const { body } = await server.get("/report?by=audience&since=2025-03-16");
  expect(Report.parse(body)).toEqual(body);
  expect(body).toEqual(
    asJson(await report(await load(path), { fast: true, by: "audience", since: "2025-03-16" })),
  );
  const page = await server.get("/report?by=audience&since=2025-03-16&format=html");
  expect(page.headers["content-type"]).toBe("text/html; charset=utf-8");
  expect(page.raw).toContain("16 to 21 March 2025");
});

test("POST /report reads a file, and groups it by any column", async () => {
  const lines = threeWeeks.map(({ audience, ...story }) => JSON.stringify({ ...story, team: audience }));
  const upload = (query: string, count = lines.length) =>
    server.call(`/report?name=export.jsonl&${query}`, { body: lines.slice(0, count).join("\n") });
  expect((await upload("by=team")).body).toMatchObject({
    until: "2025-03-21",
    groups: [{ name: "Herald" }, { name: "Courier" }],
  });
  expect((await upload("by=team", 140)).body.until).toBe("2025-03-14");
  expect(await upload("by=nothing")).toMatchObject({
    status: 400,
    body: { error: expect.stringContaining("nothing") },
  });
});

test("a period with no stories is refused with the span of the data", async () => {
  expect(await server.get("/report?until=2020-01-01")).toMatchObject({
    status: 400,
    body: { error: expect.stringContaining("from 2025-03-01 to 2025-03-21") },
  });
});

test("/events takes the default method's settings", async () => {
  const { body } = await server.get("/events?cohesion=0.3&minSize=3");
  expect(Events.parse(body)).toEqual(await (await load(path)).events({ cohesion: 0.3, minSize: 3 }));
  expect((await server.get("/events?cohesion=0.3&threshold=1")).status).toBe(400);
});

import { analyze, load, predict, train } from "moodcast";
import { beforeAll, describe, expect, test } from "vitest";
import { Events, StoryMap } from "../../src/server/schemas/events.js";
import { Analysis, PostsReport } from "../../src/server/schemas/posts.js";
import { Forecast, SimilarStories } from "../../src/server/schemas/results.js";
import { plantedCorpus } from "../support/corpora.js";
import { scratchPath } from "../support/files.js";
import { type Server, startServer } from "../support/server.js";
import { audienceModel } from "./audience.js";

const HOSTILE = '<script>alert("x")</script>';

let path: string;
let server: Server;
let bare: Server;

beforeAll(async () => {
  path = await audienceModel(
    "audience",
    plantedCorpus(60).map((story) => ({ ...story, title: HOSTILE })),
  );
  [server, bare] = await Promise.all([startServer(["--model", path]), startServer()]);
});

describe("/predict", () => {
  test("gives what the library gives, from the served model, in the documented shape", async () => {
    const texts = ["funeral tears", { id: "b", title: "Fraud", text: "bribe scandal" }, "", "zxqv blorf"];
    const { body } = await server.post("/predict", { texts, explain: true });
    expect(body.results).toEqual(await (await load(path)).predict(texts, { explain: true }));
    expect(Forecast.array().parse(body.results)).toEqual(body.results);
    expect(body.results.map(({ top }) => top)).toEqual(["sad", "angry", null, null]);
  });

  test("chooses a built-in by script when no model is served, or takes the one named", async () => {
    const texts = ["Forty people die in a flood", "洪水造成四十人死亡"];
    const expected = await predict(texts);
    expect((await bare.post("/predict", { texts })).body.results).toEqual(expected);
    const named = await server.post("/predict", { text: texts[0], model: "reactions-en" });
    expect(named.body.results).toEqual([expected[0]]);
  });

  test("forecasts for the request's audience, or for a row's own", async () => {
    const rows = plantedCorpus(120).map((story, row) => ({
      ...story,
      audience: row % 2 ? "Gloomy" : "Sunny",
      votes: {
        ...story.votes,
        ...(row % 2 ? { sad: story.votes.sad + 30 } : { happy: story.votes.happy + 30 }),
      },
    }));
    const pages = scratchPath("pages.moodcast");
    await (await train(rows, { fast: true, threads: 1, settings: { stories: false } })).save(pages);
    const own = await startServer(["--model", pages, "--threads", "1"]);
    const text = "fraud in the city";
    const ask = async (body: object) => (await own.post("/predict", body)).body;
    const { results } = await ask({ texts: ["Gloomy", "Sunny"].map((audience) => ({ text, audience })) });
    expect(results[0].emotions.sad).toBeGreaterThan(results[1].emotions.sad + 0.1);
    expect((await ask({ text, audience: "Gloomy" })).results).toEqual([results[0]]);
    expect((await ask({ text, audience: "Stormy" })).error).toMatch(/Stormy.*Gloomy/s);
  });

  test("returns 64-bit ids digit for digit", async () => {
    const body = '{"texts":[{"id":1750000000000000001,"text":"a"},{"id":1750000000000000002,"text":"b"}]}';
    for (const route of ["/predict", "/analyze", "/similar"]) {
      const { results } = (await server.call(route, { body })).body;
      expect(results.map(({ id }) => id)).toEqual(["1750000000000000001", "1750000000000000002"]);
    }
  });

  test("answers a text alike alone, beside a long article, and among other clients' requests", async () => {
    const alone = (await bare.post("/predict", { text: "Great news" })).body.results[0];
    const beside = await bare.post("/predict", {
      texts: ["Great news", "The storm hit the town. ".repeat(60)],
    });
    expect(beside.body.results[0]).toEqual(alone);
    const texts = Array.from({ length: 60 }, (_, row) => (row % 2 ? "Great news" : `${row} die in a fire`));
    const answers = await Promise.all(texts.map((text) => bare.post("/predict", { text })));
    const expected = (await predict(texts)).map((forecast) => [{ ...forecast, id: "1" }]);
    expect(answers.map(({ body }) => body.results)).toEqual(expected);
  });

  test("keeps the order of a long list, and answers an empty one", async () => {
    const texts = Array.from({ length: 2501 }, (_, row) => `新闻 story ${row}`);
    expect((await bare.post("/predict", { texts, tier: "fast" })).body).toEqual({
      results: await predict(texts, { fast: true }),
    });
    expect((await bare.post("/predict", { texts: [] })).body).toEqual({ results: [] });
  });
});

test("/analyze gives what the library gives", async () => {
  const texts = ["Third cancelled flight this week 😡", "今天真开心"];
  for (const explain of [false, true]) {
    const { body } = await bare.post("/analyze", { texts, explain });
    expect(Analysis.array().parse(body.results)).toEqual(await analyze(texts, { explain }));
  }
});

test("/similar gives what the library gives", async () => {
  const { body } = await server.post("/similar", { text: "wedding gift", k: 3 });
  const expected = await (await load(path)).similar(["wedding gift"], { k: 3 });
  expect(SimilarStories.array().parse(body.results)).toEqual(expected);
});

test("/events and /map give what the library gives, at any threshold", async () => {
  const model = await load(path);
  expect(Events.parse((await server.get("/events")).body)).toEqual(await model.events());
  expect(StoryMap.parse((await server.get("/map?threshold=0.6")).body)).toEqual(
    await model.storyMap({ threshold: 0.6 }),
  );
  expect((await server.get("/events?threshold=0")).body.events).toEqual([]);
});

test("a title that holds a script comes back as JSON that no browser takes for a page", async () => {
  const { headers, body } = await server.get("/map");
  expect(body.stories[0].title).toBe(HOSTILE);
  expect(headers).toMatchObject({ "content-type": "application/json", "x-content-type-options": "nosniff" });
});

test.each(["/events", "/map", "/events?model=reactions-en"])("%s says how to get stories", async (route) => {
  expect(await bare.get(route)).toMatchObject({
    status: 400,
    body: { error: expect.stringMatching(/train/i) },
  });
});

describe("/posts", () => {
  const csv =
    'id,author,text\n1750000000000000001,ana,"I love this team, what a goal"\n2,=cmd(),=1+1 so angry\n';

  test("analyses a file and profiles its authors", async () => {
    const { body } = await bare.call("/posts?name=posts.csv", { body: csv });
    const [first] = await analyze(["I love this team, what a goal"]);
    expect(PostsReport.parse(body)).toEqual(body);
    expect(body.posts[0]).toMatchObject({
      id: "1750000000000000001",
      topic: first.topic,
      emotion: first.emotion,
    });
    expect(body.profiles[0]).toMatchObject({
      author: "ana",
      topic: first.topic,
      top: first.emotion,
      posts: 1,
    });
  });

  test("exports a table in which formulas stay text", async () => {
    const { raw } = await bare.call("/posts?name=posts.csv&format=csv", { body: csv });
    expect(raw).toContain(`2,,"'=cmd()","'=1+1 so angry",`);
  });

  test("exports a report in which a script stays text", async () => {
    const { raw } = await bare.call("/posts?format=html", {
      body: JSON.stringify({ author: HOSTILE, text: "so happy" }),
    });
    expect(raw).toContain("&lt;script&gt;");
    expect(raw).not.toContain("<script");
  });

  test("reads the bytes sent, never the file named", async () => {
    const { body } = await bare.call(`/posts?name=${encodeURIComponent("examples/stories.jsonl")}`, {
      body: "",
    });
    expect(body.error).toContain("no rows");
  });
});

test("/models lists the served file as the default beside the built-ins, without its path", async () => {
  const { body, raw } = await server.get("/models");
  expect(body.models.filter((card) => card.default)).toMatchObject([
    { name: "audience", builtIn: false, writable: true, stories: 60 },
  ]);
  expect(body.models).toContainEqual(
    expect.objectContaining({ name: "topics-es", builtIn: true, task: "topics" }),
  );
  expect(raw).not.toContain(path);
});

test("/openapi.json describes every endpoint with the schemas that check it", async () => {
  const { paths } = (await bare.get("/openapi.json")).body;
  expect(Object.keys(paths).sort().join(" ")).toBe(
    "/analyze /documents /events /health /map /metrics /models /openapi.json /posts /predict /report /similar " +
      "/train /train/jobs /train/models /train/preview /train/uploads",
  );
  expect(paths["/similar"].post.requestBody.content["application/json"].schema.properties).toMatchObject({
    k: { type: "integer", maximum: 100 },
    texts: { type: "array", maxItems: 100_000 },
  });
});

test("/metrics counts requests by route, and neither it nor the log holds a client's text", async () => {
  await server.post("/predict", { texts: [{ text: "private words", time: "private words" }] });
  await server.get("/private-words");
  const { raw } = await server.get("/metrics");
  expect(raw).toContain(
    'moodcast_request_duration_seconds_count{method="POST",route="/predict",status="400"} 1',
  );
  expect(raw + server.log()).not.toMatch(/private/);
});

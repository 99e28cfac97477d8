import { changeModelFile, load, readCorpus, train } from "moodcast";
import { describe, expect, test } from "vitest";
import { listener, plantedCorpus, plantedVectors } from "../support/corpora.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { storedIn } from "../support/stored.js";

const HEADLINES = [
  "Ferry sinks off the northern coast in a storm",
  "Baker wins a medal for the tallest cake",
  "Minister of the treasury is caught in a lie",
  "Otter pups are born at the river sanctuary",
];
const votesOf = (row: number) => ({ sad: row + 1, joy: 10 - row, angry: 2 });
const numbered = HEADLINES.map((title, row) => ({ id: row + 1, title, text: "", votes: votesOf(row) }));
const nameless = HEADLINES.map((text, row) => ({ text, votes: votesOf(row) }));
const quiet = { reporter: listener(), threads: 1 };
const network = (rows, more = {}) =>
  train(rows, { method: "network", settings: { k: 2, sigma: 0.3 }, ...quiet, ...more });
const csv = (text: string) => readCorpus(scratchFile("rows.csv", text), quiet);

describe("an id that the user gave", () => {
  test("is never taken for a row number, even in a file that counts from 1", async () => {
    const model = await network(numbered);
    const edited = { ...numbered[1], title: "Baker wins a gold medal for the tallest cake" };
    const fifth = { id: 5, title: "Library opens all night", text: "", votes: votesOf(4) };
    const report = await model.add([numbered[0], edited, numbered[2], numbered[3], fifth]);
    expect(report).toMatchObject({ added: ["5"], updated: ["1", "2", "3", "4"], unchanged: 3, stories: 5 });
    expect(storedIn(model)[1]).toMatchObject({ id: "2", title: edited.title });
  });

  test.each([
    ["English", HEADLINES[2], "Coach of the club is hurt in a fall"],
    ["Spanish", "El precio de la luz en el norte", "El incendio de la fábrica en el puerto"],
  ])("is refused for another story that shares only its stop words, in %s", async (_, stored, other) => {
    const spanish = ["El tren de la mañana en el sur", "El gato de la vecina en el tejado"];
    const rows = [stored, ...spanish].map((text, row) => ({ id: `n${row}`, text, votes: votesOf(row) }));
    const model = await network(rows);
    await expect(model.add([{ id: "n0", text: other, votes: { joy: 300 } }])).rejects.toThrow(
      "n0 already names a different story",
    );
    expect(storedIn(model)[0].votes).toEqual(votesOf(0));
  });

  test("takes a whole new headline if the link is the same", async () => {
    const link = "https://example.org/ferry";
    const model = await network([{ ...numbered[0], link }, numbered[1]]);
    await model.add([{ id: 1, title: "Twelve sailors rescued", text: "", link }]);
    expect(storedIn(model)[0]).toMatchObject({ title: "Twelve sailors rescued", votes: votesOf(0) });
  });

  test("stays free for the user, when rows without ids join their numbered ones", async () => {
    const model = await network(numbered);
    expect((await model.add([{ text: "Snow closes the pass", votes: votesOf(1) }])).added).toEqual(["new-1"]);
    expect((await model.add([{ id: 5, text: "Choir tours Peru", votes: votesOf(1) }])).added).toEqual(["5"]);
  });

  test("does not overwrite a story that was numbered for want of an id", async () => {
    const model = await network(nameless);
    await expect(model.add([{ id: 2, text: "Choir tours Peru", votes: votesOf(1) }])).rejects.toThrow(
      /id 2 already names a different story, which was numbered so/,
    );
    expect((await model.add([{ id: 2, votes: { joy: 77 } }])).updated).toEqual(["2"]);
  });
});

describe("a row without an id", () => {
  test("changes nothing if it has no words either", async () => {
    const [model, reporter] = [await network(nameless), listener()];
    const before = storedIn(model);
    const report = await model.add(await csv("title,sad,joy,angry\nhttps://example.org/p,0,777,0\n"), {
      reporter,
    });
    expect(report).toMatchObject({ added: [], updated: [], skipped: 1 });
    expect(reporter.warnings).toEqual(["Skipped 1 row with no words, first row 1."]);
    expect(storedIn(model)).toEqual(before);
  });

  test("is another story on another day or page, or with another link in its text", async () => {
    const first = { text: "Photo of the day https://example.org/a", time: "2024-01-01", audience: "North" };
    const model = await network([{ ...first, votes: votesOf(0) }, nameless[0]]);
    const others = [
      { ...first, time: "2024-01-02" },
      { ...first, audience: "South" },
      { ...first, text: "Photo of the day https://example.org/b" },
    ].map((row) => ({ ...row, votes: votesOf(5) }));
    expect(await model.add(others)).toMatchObject({ updated: [], stories: 5 });
    expect(await model.add(others.toReversed())).toMatchObject({ added: [], unchanged: 3 });
  });
});

describe("what a row leaves out keeps its value", () => {
  test("labels whose columns are missing or blank", async () => {
    const model = await network(numbered);
    await model.add(await csv("id,title,Sad,angry\n1,,40,\n2,,,0\n"));
    expect(storedIn(model).map(({ votes }) => votes)).toEqual([
      { sad: 40, joy: 10, angry: 2 },
      { sad: 2, joy: 9, angry: 0 },
      votesOf(2),
      votesOf(3),
    ]);
  });

  test("the body, beside a corrected title in a file's only column of text", async () => {
    const story = {
      ...numbered[0],
      text: "All nine of the crew swam ashore.",
      time: "2024-02-01T10:00:00.000Z",
    };
    const model = await network([story, numbered[1]]);
    const title = "Ferry sinks off the southern coast in a storm";
    await model.add([{ id: 1, text: title }]);
    expect(storedIn(model)[0]).toEqual({ ...story, id: "1", title });
  });
});

test("training merges a story that comes twice, and keeps different stories that share an id", async () => {
  const reporter = listener();
  const rows = [...numbered, { ...numbered[0], votes: votesOf(7) }, { ...nameless[3], id: 2 }];
  const model = await network(rows, { reporter });
  expect(storedIn(model).map(({ id, votes }) => [id, votes.sad])).toEqual([
    ["1", 8],
    ["2", 2],
    ["3", 3],
    ["4", 4],
    ["2", 4],
  ]);
  expect(reporter.warnings).toEqual([expect.stringContaining("Different stories share 1 id, such as 2")]);
  expect(await model.add(rows)).toMatchObject({ added: [], unchanged: 5 });
  await expect(model.add([{ id: 2, text: "", votes: { sad: 1 } }])).rejects.toThrow("Several stored stories");
});

test("training gives a row without an id no number that another row has as its own", async () => {
  const model = await network([nameless[0], nameless[1], { ...nameless[2], id: 1 }]);
  expect(storedIn(model).map(({ id }) => id)).toEqual(["new-1", "2", "1"]);
});

test("the file on disk follows the same rule as the model in memory", async () => {
  const [model, path] = [await network(numbered), scratchPath("desk.moodcast")];
  await model.save(path);
  const add = await csv(
    `id,title,sad,joy,angry\n1,${HEADLINES[0]} again,1,1,1\n2,,5,5,5\n9,Fog lifts,1,0,0\n`,
  );
  expect(await changeModelFile(path, { add })).toEqual(await model.add(add));
  expect(storedIn(await load(path))).toEqual(storedIn(model));
});

test.each(["network", "auto"])("one stray row does not make a language known to %s", async (method) => {
  const model = await train(plantedCorpus(20), { method, fast: true, vectors: plantedVectors(), ...quiet });
  const spanish = "La abuela y los niños están en la cocina de la casa del pueblo";
  await model.add([{ id: "es", text: spanish, votes: { happy: 3 } }]);
  expect(model.info.languages).toEqual(["en"]);
  const [german] = await model.predict(["Die Kinder spielen heute mit dem Hund in dem großen Garten"]);
  expect(german).toMatchObject({ top: null, reason: expect.stringContaining("German") });
  await model.add([1, 2, 3].map((row) => ({ id: row, text: `${spanish} ${row}`, votes: { happy: 3 } })));
  expect(model.info.languages).toEqual(["en", "es"]);
});

test("vectors that are spelt with capitals are used", async () => {
  const vectors = {
    words: ["Rome", "Italy", "Lima", "storm", "Storm"],
    dimensions: 3,
    values: Float32Array.from([1, 0, 0, 0.9, 0.1, 0, 0, 1, 0, 0, 0, 1, 1, 1, 1]),
  };
  const rows = ["Lima storm", "Rome storm"].map((text, row) => ({ id: text, text, votes: votesOf(row) }));
  const [{ neighbours }] = await (await network(rows, { vectors })).similar(["Italy storm"]);
  expect(neighbours.map(({ id }) => id)).toEqual(["Rome storm", "Lima storm"]);
  expect(neighbours[1].distance).toBeGreaterThan(0.5);
});

import { load, train } from "moodcast";
import { afterEach, describe, expect, test } from "vitest";
import { Model } from "../../src/api/model.js";
import { range } from "../../src/compute/arrays.js";
import { LEARNERS } from "../../src/models/learners/registry.js";
import { authorLearner } from "../support/author-learner.js";
import { FILLER, listener, plantedVectors } from "../support/corpora.js";
import { scratchPath } from "../support/files.js";
import { describeLearner } from "../support/learner-conformance.js";

for (const name of Object.keys(LEARNERS)) describeLearner(name);

describe("a new learner", () => {
  const options = {
    vectors: plantedVectors(),
    fast: true,
    threads: 1,
    reporter: listener(),
    settings: { stories: false },
  };
  const rows = range(200).map((row) => ({
    text: `${FILLER[(row >> 1) % 10]} n${row}`,
    author: row % 2 ? "ann" : "bob",
    label: row % 2 ? "up" : "down",
  }));
  const posts = ["ann", "bob"].map((author) => ({ text: "city news", author }));
  const topsOf = async (model: Model, inputs) =>
    (await model.predict(inputs, { threads: 1 })).map(({ top }) => top);
  afterEach(() => {
    delete LEARNERS.author;
  });

  test("takes one file and one line, and reads a document's other fields", async () => {
    LEARNERS.author = async () => authorLearner;
    const path = scratchPath("authors.moodcast");
    await (await train(rows, options)).save(path);
    expect(await topsOf(await load(path), posts)).toEqual(["up", "down"]);

    delete LEARNERS.author;
    await expect(topsOf(await load(path), posts)).rejects.toThrow(
      'a learner, "author", that this moodcast lacks',
    );
  });

  test("is left out where it lowers no loss", async () => {
    LEARNERS.author = async () => authorLearner;
    const reporter = listener();
    await train(
      rows.map((row) => ({ ...row, author: "ann" })),
      { ...options, reporter },
    );
    expect(reporter.notes).toContain("Kept these learners: ngrams.");
  });

  test("answers where the n-grams cannot, and the stack abstains only if both do", async () => {
    LEARNERS.author = async () => authorLearner;
    const inputs = [
      { text: "zxqv", author: "ann" },
      { text: "zxqv", author: "eve" },
    ];
    expect(await topsOf(await train(rows, options), inputs)).toEqual(["up", null]);
  });

  test("can be a stack by itself", async () => {
    LEARNERS.author = async () => authorLearner;
    const { info } = (await train(rows, options)).data;
    const learners = [{ name: "author", state: { ann: [0, 3] }, weight: 0.5 }];
    const [{ emotions }] = await new Model({ info, state: { learners, biases: [0, 0] } }).predict(posts, {
      threads: 1,
    });
    expect(emotions.up).toBeCloseTo(2 / 3, 8);
  });

  test("gets no weight and no score from the rows that it had already learned", async () => {
    LEARNERS.author = async () => ({
      ...authorLearner,
      tags: { priorWeight: 0 },
      async crossValidate(context) {
        const outOfFold = await authorLearner.crossValidate(context);
        const seen = Uint8Array.from(context.plan.validation, (_, at) => Number(at % 4 > 0));
        // Right on the rows that it has seen, and wrong on the rest.
        const logits = outOfFold.logits.map((logit, at) => (seen[at >> 1] ? logit : -logit));
        return { ...outOfFold, logits, seen, builtIn: "authors-en" };
      },
    });
    const model = await train(rows, options);
    expect(model.info.validation).toMatchObject({ n: 50, builtIn: { model: "authors-en", acc1: 0 } });
    const [ofAnn, ofBob] = await model.predict(posts, { threads: 1 });
    expect(ofAnn.emotions).toEqual(ofBob.emotions);
  });
});

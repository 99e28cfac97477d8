import { expect, test } from "vitest";
import { silentReporter as reporter } from "../../src/base/reporter.js";
import { inlineRunner as runner } from "../../src/compute/threads.js";
import { buildTrainingSet } from "../../src/models/training-set.js";
import { planCrossValidation } from "../../src/models/validation/cross-validation.js";
import { fingerprintsOf } from "../../src/text/fingerprints.js";

const documents = Array.from({ length: 8000 }, (_, row) => ({
  id: String(row),
  text: `story number ${row}`,
  time: new Date(Date.UTC(2020, 0, 1, row)).toISOString(),
  label: row % 2 ? "glad" : "sad",
}));
const data = await buildTrainingSet(documents, { tokenizer: "standard", runner, reporter });

test.each([
  ["none", [0, 8000], [6400, 7999]],
  ["all but the latest 600", [7400, 8000], [6400, 7999]],
  ["all but 700 early ones", [1000, 1700], [1000, 1699]],
])(
  "where the encoder learned %s of a large corpus, rows that it did not learn are held out",
  (_, [from, to], held) => {
    const learned = documents.filter((_, row) => row < from || row >= to).map(({ text }) => text);
    const { order, validation } = planCrossValidation(data, 1, fingerprintsOf(learned));
    expect(validation.map((place) => order[place])).toEqual(
      Array.from({ length: held[1] - held[0] + 1 }, (_, at) => held[0] + at),
    );
  },
);

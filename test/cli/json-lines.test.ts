import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonLines } from "../../src/cli/json-lines.js";

const expected = (rows: unknown[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

test("rows are written exactly as JSON.stringify writes them", () => {
  const share = fc.oneof(fc.nat(1e9), fc.nat(2000)).map((steps) => steps / 1e9);
  const value = fc.oneof(
    share,
    fc.double(),
    fc.string({ unit: "binary" }),
    fc.jsonValue(),
    fc.constant(undefined),
  );
  const row = fc.dictionary(fc.string(), fc.oneof(value, fc.array(value)));
  fc.assert(
    fc.property(fc.array(row), (rows) => {
      expect(jsonLines(rows).toString()).toBe(expected(rows));
    }),
  );
});

test("output of many megabytes is whole, and stays as it is when more is written", () => {
  const rows = [
    { text: "雨".repeat(500_000) },
    { shares: Array.from({ length: 400_000 }, (_, at) => at / 1e6) },
  ];
  const written = jsonLines(rows);
  jsonLines([{ other: true }]);
  expect(written.toString() === expected(rows)).toBe(true);
});

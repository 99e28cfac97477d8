import { expect, test } from "vitest";
import { isNegator, markNegated } from "../../src/text/negation.js";
import { isStopWord } from "../../src/text/stop-words.js";
import { tokenize } from "../../src/text/tokenizer.js";

function denied(text: string) {
  const tokens = tokenize(text, "standard");
  const negated = markNegated(tokens, new Uint8Array(tokens.length).fill(1));
  return tokens.filter((_, at) => negated[at]).join(" ");
}

test.each([
  ["The fans are not delighted", "delighted"],
  ["I don't love it", "love it"],
  ["I don’t Love it", "love it"],
  ["i dont love it", "love it"],
  ["No, I am happy", ""],
  ["Not sad but angry", "sad"],
  ["Never again 😡 awful", "again"],
  ["Not only kind, also brave", ""],
  ["Can't wait for summer", ""],
  ["not one of the five happy fans", "one of the five"],
  ["我不开心", "开心"],
  ["我不開心，很難過", "开心"],
  ["我没有生气", "生气"],
  ["我非常开心", ""],
  ["不仅开心", ""],
])("in %j, what is denied is %j", (text, words) => {
  expect(denied(text)).toBe(words);
});

test("removing stop words keeps negators", () => {
  const kept = tokenize("It is not, and it won't be, the end. 我不是很开心的", "standard").filter(
    (token) => !isStopWord(token),
  );
  expect(kept).toEqual(["not", "won't", "end", "不是", "开心"]);
  expect(kept.filter(isNegator)).toEqual(["not", "won't", "不是"]);
});

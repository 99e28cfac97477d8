import type { Reporter } from "../base/reporter.js";
import { chunks } from "../compute/arrays.js";
import type { Runner, Task } from "../compute/task.js";
import { type TokenTable, TokenTableBuilder, textCount } from "./token-table.js";
import { type TokenizerName, tokenize } from "./tokenizer.js";

const PART_CHARACTERS = 500_000;

export const tokenizeTask: Task<{ tokenizer: TokenizerName }, string[], TokenTable> = {
  name: "tokenize",
  prepare:
    ({ tokenizer }) =>
    (texts) => {
      const builder = new TokenTableBuilder();
      for (const text of texts) builder.add(tokenize(text, tokenizer));
      return builder.build();
    },
};

export async function tokenizeAll(
  texts: readonly string[],
  tokenizer: TokenizerName,
  runner: Runner,
  reporter: Reporter,
): Promise<TokenTable> {
  const characters = texts.reduce((total, text) => total + text.length, 1);
  const parts = chunks(texts, Math.ceil((PART_CHARACTERS * texts.length) / characters));
  const builder = new TokenTableBuilder();
  let done = 0;
  for await (const table of runner.map(tokenizeTask, { tokenizer }, parts)) {
    builder.addFrom(table);
    done += textCount(table);
    reporter.progress("Splitting into words", done, texts.length);
  }
  return builder.build();
}

import { type Command, Option } from "commander";
import { ARTICLE_COLUMNS, articleCells } from "../../corpus/feeds/article.js";
import { type Article, type FeedOptions, streamFeeds } from "../../corpus/feeds/index.js";
import { addFeedFlags } from "../flags.js";
import { printRows, type RowFormat, type RowView } from "../output.js";
import { terminalReporter } from "../reporter.js";
import { clip, inColumns, screenWidth, styled } from "../terminal.js";

interface Flags extends FeedOptions {
  format?: RowFormat;
}

function articleLine({ time = "", feed = "", title, text }: Article): string {
  const source = `${inColumns(time.slice(0, 10), 10)}  ${inColumns(feed, 20)}`;
  return `${styled("dim", source)}  ${clip(title ?? text, Math.max(20, screenWidth() - 34))}\n`;
}

const VIEW: RowView<Article> = {
  table: (articles) => articles.map(articleLine).join(""),
  csv: () => ({ header: [...ARTICLE_COLUMNS], lines: (article) => [articleCells(article)] }),
};

async function run(sources: string[], { format, ...options }: Flags): Promise<void> {
  // A pipe gets a corpus that the other commands can read.
  const chosen = format ?? (process.stdout.isTTY ? "table" : "jsonl");
  const isPrinted = options.out === undefined || format !== undefined;
  async function* batches(): AsyncGenerator<Article[]> {
    for await (const article of streamFeeds(sources, { ...options, reporter: terminalReporter })) {
      if (isPrinted) yield [article];
    }
  }
  await printRows(batches(), chosen, VIEW);
}

export function define(command: Command): void {
  command
    .description("collect articles from RSS or Atom feeds, as a corpus")
    .option("--label <topic>", "give every article this label")
    .option("--out <file>", "add the new articles to this JSON Lines or Parquet file")
    .addOption(
      new Option(
        "--format <format>",
        "how to print the articles (default: table, or jsonl into a pipe)",
      ).choices(["table", "jsonl", "csv"]),
    )
    .action(run);
  addFeedFlags(command);
}

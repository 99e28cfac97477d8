import type { ModelDescription } from "../../api/model.js";
import { counted } from "../../base/reporter.js";
import { describeSettings } from "../../models/settings.js";
import type { ValidationScores } from "../../models/validation/scores.js";
import { percent, styled, table } from "../terminal.js";
import { shareBars } from "./shares.js";

const TOPICS_PER_LABEL = 5;

function scoresOf({ acc1, ap }: ValidationScores): string {
  return `Acc@1 ${percent(acc1, 1)}, AP ${ap.toFixed(3)}`;
}

/** Each label's largest topics. The JSON form has them all. */
function topicsView({ labels, topics }: ModelDescription): string {
  if (!topics) return "";
  const rows = labels.flatMap((name) =>
    topics
      .filter(({ label, words }) => label === name && words.length > 0)
      .sort((a, b) => b.share - a.share)
      .slice(0, TOPICS_PER_LABEL)
      .map(({ share, words }, rank) => [
        rank === 0 ? name : "",
        percent(share, 1).padStart(6),
        words.join(" "),
      ]),
  );
  return `\n${styled("bold", "Each label's largest topics, with their shares of the training words")}\n${table(rows, { indent: "  " })}`;
}

function audiencesView({ audiences }: ModelDescription): string {
  if (!audiences) return "";
  const rows = audiences.map(({ name, documents, period = [] }) => [
    name,
    counted(documents, "story", "stories"),
    [...new Set(period.map((time) => time.slice(0, 4)))].join(" to "),
  ]);
  return `\n${styled("bold", "Audiences, for --audience")}\n${table(rows, { indent: "  " })}`;
}

export function infoView(info: ModelDescription): string {
  const { period, vectors, encoder, validation, stories } = info;
  const facts: [string, string | undefined][] = [
    ["method", `${info.method}: ${info.summary}`],
    ["settings", describeSettings(info.settings)],
    ["trained on", `${counted(info.documents, "document")} with ${info.supervision}, seed ${info.seed}`],
    ["period", period?.map((time) => time.slice(0, 10)).join(" to ")],
    ["languages", info.languages.join(", ")],
    ["tokenizer", info.tokenizer],
    ["vectors", vectors && `${counted(vectors.words, "word")}, ${counted(vectors.dimensions, "dimension")}`],
    ["encoder", encoder && `${encoder.name} at ${encoder.revision.slice(0, 12)}`],
    [
      "stories",
      stories > 0 ? `stores the texts and votes of ${counted(stories, "story", "stories")}` : "none stored",
    ],
    ["validation", validation && `${scoresOf(validation)}; the prior gets ${scoresOf(validation.prior)}`],
    [
      "the built-in",
      validation?.builtIn &&
        `${validation.builtIn.model} gets ${scoresOf(validation.builtIn)} on the same rows`,
    ],
    ["validated on", validation && `${counted(validation.n, "row")}, ${validation.scheme}`],
  ];
  const known = facts.filter((fact): fact is [string, string] => Boolean(fact[1]));
  return `${table(known)}\n${styled("bold", "Labels, with their mean shares")}\n${shareBars(info.prior)}${audiencesView(info)}${topicsView(info)}`;
}

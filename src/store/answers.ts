import type { Reporter } from "../base/reporter.js";
import { mapPaced } from "../compute/paced.js";
import type { Runner, Source, Task } from "../compute/task.js";
import { type Document, fullText } from "../corpus/document.js";
import type { OpenContext } from "../models/contract.js";
import { fromSheet, toSheet } from "./answer-sheet.js";
import { withEncodersFetched } from "./encoders.js";
import { type Answer, Panel, type Seats } from "./panel.js";

/** Keep one such object for each model, and threads keep the model open between calls. */
export interface Hearing extends Seats, OpenContext {}

/** A document as it is sent to a worker. */
export interface TextRow {
  id: string;
  text: string;
}

export interface Question extends TextRow {
  explain: boolean;
}

/** Most of a forecast's code is JavaScript, which each thread compiles for itself. */
export const FORECAST_WARM_UP_MS = 900;

export function textRowOf(document: Document): TextRow {
  return { id: document.id, text: fullText(document) };
}

export function questionOf(document: Document, explain: boolean): Question {
  return { id: document.id, text: fullText(document), explain };
}

export const answerTask: Task<Hearing, Question[], Answer[]> = {
  name: "answer",
  warmUpMs: FORECAST_WARM_UP_MS,
  wire: { pack: toSheet, unpack: fromSheet },
  prepare(hearing: Hearing): (questions: Question[]) => Promise<Answer[]> {
    const panel = new Panel(hearing, hearing);
    return (questions) => panel.answer(panel.read(questions), questions[0].explain);
  },
};

/** Batches of documents, each with the models' answers. */
export function streamAnswers(
  hearing: Hearing,
  batches: Source<readonly Document[]>,
  runner: Runner,
  explain: boolean = false,
): AsyncGenerator<[Document[], Answer[]]> {
  return mapPaced(runner, answerTask, hearing, batches, (document: Document) =>
    questionOf(document, explain),
  );
}

export async function answerAll(
  hearing: Hearing,
  documents: readonly Document[],
  runner: Runner,
  reporter: Reporter,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  const batches = withEncodersFetched([documents], [hearing], { folder: hearing.encoderFolder, reporter });
  for await (const [, batch] of streamAnswers(hearing, batches, runner)) {
    answers.push(...batch);
    reporter.progress("Predicting", answers.length, documents.length);
  }
  return answers;
}

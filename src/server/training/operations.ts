/** The work behind `/train`. It runs in a process of its own. */
import { changeData } from "../../api/change.js";
import { load } from "../../api/load.js";
import { Model } from "../../api/model.js";
import { train } from "../../api/train.js";
import { InputError } from "../../base/errors.js";
import { counted, listeningReporter, type Reporter, silentReporter } from "../../base/reporter.js";
import type { Document } from "../../corpus/document.js";
import { previewSource } from "../../corpus/preview.js";
import { readCorpus } from "../../corpus/read.js";
import { keepVoted, labelsOf } from "../../models/targets.js";
import { holdOut } from "../../models/validation/folds.js";
import { timesOf } from "../../network/stories.js";
import { updateModelFile } from "../../store/model-file.js";
import type { Preview, Verdict } from "../schemas/training.js";
import type { Export, Learning, Operations, Outcome } from "./messages.js";
import { FEWEST_SCORED_ROWS, verdictOn } from "./verdict.js";

export interface Supervisor {
  reporter: Reporter;
  begin(step: string): void;
  /** Resolves once the server allows the model's file to change. */
  readyToSave(): Promise<void>;
}

const PREVIEW_ROWS = 5;
const PREVIEW_CHARACTERS = 400;
const HELD_OUT_SHARE = 0.2;
const MOST_HELD_OUT_ROWS = 2000;
/** Bounds what a verdict adds to the time of a large training. It then understates the model. */
const MOST_TRIAL_ROWS = 20_000;

async function preview({ file, columns }: Export): Promise<Preview> {
  const notes: string[] = [];
  const options = { ...columns, supervised: true, reporter: listeningReporter(notes) };
  const { documents, chosen, ...found } = await previewSource(file, options);
  const rows = documents
    .slice(0, PREVIEW_ROWS)
    .map(({ id, title, text, time, author, audience, votes, label, labels }) => {
      const opening = text.slice(0, PREVIEW_CHARACTERS).toWellFormed();
      return { id, title, text: opening, time, author, audience, votes, label, labels };
    });
  const result = { ...found, chosen: { ...columns, ...chosen }, rows, notes, labels: [] };
  if (found.problem) return result;
  try {
    return { ...result, labels: labelsOf(keepVoted(documents, silentReporter)) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...result, problem: error.message };
  }
}

function read({ file, columns }: Export, { reporter, begin }: Supervisor): Promise<Document[]> {
  begin("Reading the file");
  return readCorpus(file, { ...columns, supervised: true, reporter });
}

/** The saved model learns from every row, so the verdict is on a trial model that is kept from some. */
async function trialVerdict(
  documents: Document[],
  { fast, accurate, encoder, threads }: Learning,
  supervisor: Supervisor,
): Promise<Verdict | undefined> {
  const voted = keepVoted(documents, silentReporter);
  const times = timesOf(voted);
  const fold = holdOut(times, Math.min(HELD_OUT_SHARE, MOST_HELD_OUT_ROWS / voted.length), 1);
  if (fold.validation.length < FEWEST_SCORED_ROWS) {
    const needed = counted(FEWEST_SCORED_ROWS / HELD_OUT_SHARE, "row");
    supervisor.reporter.note(`There is no verdict, since that takes ${needed} or more.`);
    return undefined;
  }
  supervisor.begin("Testing on rows that are held out");
  const [kept, held] = [fold.train.slice(-MOST_TRIAL_ROWS), fold.validation].map((rows) =>
    rows.map((row) => voted[row]),
  );
  // Its notes would only repeat those of the real training.
  const reporter = { ...silentReporter, progress: supervisor.reporter.progress };
  const scheme = `${fold.scheme}, from a trial model that learned ${counted(kept.length, "other row")}`;
  try {
    const trial = await train(kept, { fast, accurate, encoder, threads, reporter });
    return await verdictOn(trial, held, scheme, { threads, reporter: supervisor.reporter });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    supervisor.reporter.note(`There is no verdict. In the trial: ${error.message}`);
    return undefined;
  }
}

async function trainAfresh(learning: Learning, supervisor: Supervisor): Promise<Outcome> {
  const { path, fast, accurate, encoder, threads } = learning;
  const documents = await read(learning, supervisor);
  supervisor.begin(`Learning from ${counted(documents.length, "row")}`);
  const model = await train(documents, { fast, accurate, encoder, threads, reporter: supervisor.reporter });
  const verdict = await trialVerdict(documents, learning, supervisor);
  await supervisor.readyToSave();
  await model.save(path);
  return { verdict };
}

async function grow(learning: Learning, supervisor: Supervisor): Promise<Outcome> {
  const documents = await read(learning, supervisor);
  const options = { threads: learning.threads, reporter: supervisor.reporter };
  const encoderFolder = learning.encoder;
  const { verdict, report } = await updateModelFile(learning.path, async (data) => {
    supervisor.begin("Testing on the new rows");
    const scheme = "the added rows, before the model learned them";
    const verdict = await verdictOn(new Model(data, { encoderFolder }), documents, scheme, options);
    supervisor.begin(`Learning from ${counted(documents.length, "row")}`);
    const outcome = await changeData(data, { change: { add: documents }, encoderFolder }, options);
    await supervisor.readyToSave();
    return { ...outcome, verdict };
  });
  return {
    verdict,
    grown: { added: report.added.length, updated: report.updated.length, stories: report.stories },
  };
}

export const OPERATIONS: {
  [Name in keyof Operations]: (
    input: Operations[Name][0],
    supervisor: Supervisor,
  ) => Promise<Operations[Name][1]>;
} = {
  preview,
  train: trainAfresh,
  grow,
  copy: async ({ path, copy, stories }) => void (await (await load(path)).save(copy, { stories })),
};

/** Changes the stories of a trained model, without training it afresh. */
import { InputError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { counted } from "../base/reporter.js";
import { range, rowOf } from "../compute/arrays.js";
import type { Document } from "../corpus/document.js";
import { searchableStories } from "../network/neighbours.js";
import { type PruningRule, planPruning } from "../network/pruning.js";
import {
  inTimeOrder,
  joinStories,
  referenceTo,
  type StoryReference,
  selectStories,
  storiesOf,
} from "../network/stories.js";
import { extendVectors, trimVectors } from "../vectors/extend.js";
import type { GrowthContext, ModelData } from "./contract.js";
import { sortIntake } from "./intake.js";
import { periodOf } from "./period.js";
import { methodNamed } from "./registry.js";
import { requireStories, type StoryModel } from "./story-model.js";
import { priorOf } from "./targets.js";
import { buildTrainingSet, selectRows, type TrainingSet } from "./training-set.js";

export interface Change extends PruningRule {
  /** New stories, and new votes for known ids. */
  add?: Document[];
  /** The ids of stories to forget, before anything is added. */
  remove?: string[];
}

export interface DroppedStory extends StoryReference {
  replacedBy: string;
  distance: number;
}

export interface ChangeReport {
  /** The ids that the new stories are stored under. */
  added: string[];
  /** The ids whose votes were replaced. */
  updated: string[];
  removed: string[];
  /** The stories that gave way to newer ones. */
  dropped: DroppedStory[];
  /** The distance within which they did. */
  threshold?: number;
  /** How many rows were left out for having no votes. */
  skipped: number;
  /** How many stories the model now stores. */
  stories: number;
}

type Context = Omit<GrowthContext, "turnover">;

function checkRule({ replaceWithin, maxSize }: PruningRule): void {
  if (replaceWithin !== undefined && maxSize !== undefined) {
    throw new InputError("Give --replace-within or --max-size, not both: a size finds its own distance.");
  }
  if (replaceWithin !== undefined && !(replaceWithin >= 0)) {
    throw new InputError(`--replace-within must be a distance of 0 or more, not ${replaceWithin}.`);
  }
  if (maxSize !== undefined && !(Number.isInteger(maxSize) && maxSize >= 1)) {
    throw new InputError(`--max-size must be a whole number of at least 1, not ${maxSize}.`);
  }
}

function without(model: StoryModel, leaves: (story: number) => boolean): StoryModel {
  const staying = range(model.stories.ids.length).filter((story) => !leaves(story));
  const stories = selectStories(model.stories, staying);
  return { ...model, stories, vectors: trimVectors(model.vectors, stories.tokens.vocabulary) };
}

function removeStories(model: StoryModel, ids: ReadonlySet<string>): StoryModel {
  if (ids.size === 0) return model;
  const stored = new Set(model.stories.ids);
  const unknown = [...ids].find((id) => !stored.has(id));
  if (unknown !== undefined)
    throw new InputError(`No stored story has the id ${unknown}. Nothing was removed.`);
  if (ids.size === stored.size)
    throw new InputError("That would remove every story. Delete the model instead.");
  return without(model, (story) => ids.has(model.stories.ids[story]));
}

function admit(model: StoryModel, rows: TrainingSet, numbered: boolean, report: ChangeReport): StoryModel {
  const { info } = model;
  const { fresh, revoted } = sortIntake(model.stories, rows, numbered);
  const entries = [...fresh];
  const order = inTimeOrder(Float64Array.from(entries, ([, row]) => rows.times[row]));
  const joining = selectRows(
    rows,
    order.map((entry) => entries[entry][1]),
  );
  const newcomers = {
    ...storiesOf(joining.documents, joining.votes, joining.tokens),
    ids: order.map((entry) => entries[entry][0]),
  };

  const vectors = extendVectors(model.vectors, joining.tokens);
  // Refuses a story too long to search now, rather than at every later forecast.
  if (joining.tokens.vocabulary.length > LIMITS.transportWords)
    searchableStories({ info, stories: newcomers, vectors });
  const stories = joinStories(model.stories, newcomers);
  for (const [story, row] of revoted)
    stories.votes.set(rowOf(rows.votes, row, info.labels.length), story * info.labels.length);
  report.added = newcomers.ids;
  report.updated = [...revoted.keys()].map((story) => stories.ids[story]);

  const documents = info.documents + fresh.size;
  const joiningPrior = priorOf(joining);
  const prior = info.prior.map(
    (share, label) => (share * info.documents + joiningPrior[label] * fresh.size) / documents,
  );
  const period = periodOf(Float64Array.from([...(info.period ?? []).map(Date.parse), ...joining.times]));
  const languages = [...new Set([...info.languages, ...rows.languages])];
  return { ...model, info: { ...info, documents, prior, period, languages }, stories, vectors };
}

async function prune(
  model: StoryModel,
  rule: PruningRule,
  report: ChangeReport,
  { runner, reporter }: Context,
): Promise<StoryModel> {
  const { stories } = model;
  const pruning = await planPruning(model, stories.ids.length - report.added.length, rule, runner, reporter);
  if (!pruning) return model;
  report.threshold = pruning.threshold;
  report.dropped = pruning.replacements.map(({ story, by, distance }) => ({
    ...referenceTo(stories, story),
    replacedBy: stories.ids[by],
    distance,
  }));
  const replaced = new Set(pruning.replacements.map(({ story }) => story));
  return replaced.size > 0 ? without(model, (story) => replaced.has(story)) : model;
}

/** Returns the changed model and leaves the given one as it was. */
export async function changeModel(
  original: ModelData,
  change: Change,
  context: Context,
): Promise<{ model: StoryModel; report: ChangeReport }> {
  checkRule(change);
  const { add = [], remove = [] } = change;
  const { labels, tokenizer, method } = original.info;
  const report: ChangeReport = {
    added: [],
    updated: [],
    removed: [...new Set(remove)],
    dropped: [],
    skipped: 0,
    stories: 0,
  };
  let model = removeStories(requireStories(original, "add to or remove from"), new Set(remove));

  const rows = add.length > 0 ? await buildTrainingSet(add, { ...context, labels, tokenizer }) : undefined;
  if (rows) {
    report.skipped = add.length - rows.documents.length;
    model = admit(
      model,
      rows,
      add.every(({ id }, row) => id === String(row + 1)),
      report,
    );
  }
  model = await prune(model, change, report, context);
  report.stories = model.stories.ids.length;
  if (report.stories > LIMITS.trainingDocuments) {
    throw new InputError(
      `The model would pass the limit of ${counted(LIMITS.trainingDocuments, "story", "stories")}. Use --max-size.`,
    );
  }

  const turnover =
    report.added.length + report.updated.length + report.removed.length + report.dropped.length;
  const grown = await (await methodNamed(method)).grow?.(model, rows, { ...context, turnover });
  if (!grown) return { model, report };
  const { state, tuned, validation = model.info.validation } = grown;
  return {
    model: {
      ...model,
      state,
      info: { ...model.info, settings: { ...model.info.settings, ...tuned }, validation },
    },
    report,
  };
}

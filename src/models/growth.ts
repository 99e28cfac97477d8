/** Changes the stories of a trained model, and brings what it has learned up to date. */
import { InputError, MoodcastError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { counted } from "../base/reporter.js";
import { concatenate, range, rowOf, takeRows } from "../compute/arrays.js";
import { type Document, fullText } from "../corpus/document.js";
import { withNoneLabel } from "../corpus/none-label.js";
import { heirsAfter } from "../network/event-ids.js";
import { searchableStories } from "../network/neighbours.js";
import { type PruningRule, planPruning } from "../network/pruning.js";
import {
  inTimeOrder,
  isVoted,
  joinStories,
  referenceTo,
  type Stories,
  type StoryReference,
  storiesOf,
  timesOf,
  votedStories,
} from "../network/stories.js";
import { tokensOf } from "../text/token-table.js";
import { tokenizeAll } from "../text/tokenize-all.js";
import { wideHash } from "../text/wide-hash.js";
import { extendVectors } from "../vectors/extend.js";
import type { ModelData } from "./contract.js";
import { type Intake, numberStories, sortIntake } from "./intake.js";
import { learnedBy } from "./learned.js";
import { isRefitDue, type RefitContext, refit } from "./refit.js";
import { keepStories, requireStories, type StoryModel } from "./story-model.js";
import { targetsOf } from "./targets.js";
import { type ChangedModel, hasLostAudience, type Lessons, recount, turnoverOf, update } from "./update.js";

export interface RefitRule {
  /** Train afresh on the stored stories now, or not now. @default when the change is large enough to repay it */
  refit?: boolean;
}

export interface Change extends PruningRule, RefitRule {
  /** New stories, and new votes or text for known ones. */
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
  /** The stored stories that rows named. Their votes, text, time, audience and link are now those rows'. */
  updated: string[];
  removed: string[];
  /** The stories that gave way to newer ones. */
  dropped: DroppedStory[];
  /** The distance within which they did. */
  threshold?: number;
  /** How many of `updated` were just so already. */
  unchanged: number;
  /** How many of the new stories have no votes. They are searched and grouped, and teach nothing. */
  unvoted: number;
  /** How many rows were left out, for having no words or for having given way before. */
  skipped: number;
  /** Whether the model was trained afresh on its stories. */
  refitted: boolean;
  /** How many stories the model now stores. */
  stories: number;
}

export interface ChangeOutcome {
  model: StoryModel;
  report: ChangeReport;
  /** Whether a story was removed or rewritten. */
  erases: boolean;
}

/** With this share of its stories taken in by updates alone, a model is worth refitting. */
const STALE_SHARE = 0.25;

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

/** By this a story that gave way is known when its file comes again. */
function keyOf(stories: Stories, story: number): number {
  return wideHash(`${stories.times[story]} ${tokensOf(stories.tokens, story).join(" ")}`);
}

/** One change, step by step. Each step replaces `model`, and mutates no part of it. */
class Revising {
  model: ChangedModel;
  readonly lessons: Lessons = {
    learned: [],
    revoted: [],
    unlearned: [],
    removed: 0,
    corrected: 0,
    dropped: 0,
  };
  readonly report: ChangeReport = {
    ...{ added: [], updated: [], removed: [], dropped: [] },
    ...{ unchanged: 0, unvoted: 0, skipped: 0, refitted: false, stories: 0 },
  };
  readonly #context: RefitContext;

  constructor(model: StoryModel, context: RefitContext) {
    const { growth = { pending: 0, languageCounts: {}, dropped: new Float64Array() } } = model;
    this.model = { ...model, growth, learned: learnedBy(model) };
    this.#context = context;
  }

  remove(ids: ReadonlySet<string>): void {
    if (ids.size === 0) return;
    const { stories } = this.model;
    const leaving = range(stories.ids.length).filter((story) => ids.has(stories.ids[story]));
    const found = new Set(leaving.map((story) => stories.ids[story]));
    const unknown = [...ids].find((id) => !found.has(id));
    if (unknown !== undefined)
      throw new InputError(`No stored story has the id ${unknown}. Nothing was removed.`);
    const voted = leaving.filter((story) => isVoted(stories, story));
    if (voted.length === votedStories(stories).length)
      throw new InputError("That would remove every story that has votes. Delete the model instead.");
    this.lessons.unlearned.push({ stories, places: voted });
    this.lessons.removed = voted.length;
    this.report.removed = [...ids];
    const { growth } = this.model;
    this.model = { ...this.model, growth: { ...growth, heirs: heirsAfter(stories, leaving, growth.heirs) } };
    this.#drop(leaving);
  }

  async admit(rows: readonly Document[], isPruning: boolean): Promise<void> {
    const { reporter } = this.#context;
    const { stories, info } = this.model;
    const intake = sortIntake(stories, info, withNoneLabel(rows, reporter, info.labels));
    const { wordless } = intake;
    if (wordless.length > 0)
      reporter.warn(`Skipped ${counted(wordless.length, "row")} with no words, first row ${wordless[0].id}.`);
    this.report.skipped = wordless.length;
    this.report.unchanged = intake.named.length - intake.revised.size;
    this.report.updated = intake.named.map((story) => stories.ids[story]);
    this.#revote(intake.revised);
    await this.#rewrite(intake.revised);
    await this.#join(isPruning ? await this.#withoutDropped(intake.fresh) : intake.fresh);
  }

  async prune(rule: PruningRule): Promise<void> {
    const { model, report } = this;
    const { stories, growth } = model;
    const { runner, reporter } = this.#context;
    const pruning = await planPruning(
      model,
      stories.ids.length - report.added.length,
      rule,
      runner,
      reporter,
    );
    report.threshold = pruning?.threshold;
    if (!pruning?.replacements.length) return;
    report.dropped = pruning.replacements.map(({ story, by, distance }) => ({
      ...referenceTo(stories, story),
      replacedBy: stories.ids[by],
      distance,
    }));
    const leaving = pruning.replacements.map(({ story }) => story);
    const keys = leaving.map((story) => keyOf(stories, story));
    this.lessons.dropped = leaving.filter((story) => isVoted(stories, story)).length;
    this.model = {
      ...model,
      growth: { ...growth, dropped: concatenate(Float64Array, growth.dropped, keys) },
    };
    this.#drop(leaving);
  }

  #drop(leaving: readonly number[]): void {
    const leaves = new Set(leaving);
    this.#keep(range(this.model.stories.ids.length).filter((story) => !leaves.has(story)));
  }

  #keep(places: readonly number[]): void {
    this.model = { ...this.model, ...keepStories(this.model, places) };
  }

  #revote(revised: Intake["revised"]): void {
    const revotes = [...revised].filter(([, { isRevote }]) => isRevote);
    if (revotes.length === 0) return;
    const { stories: before, info } = this.model;
    const { length } = info.labels;
    const { votes } = targetsOf(
      revotes.map(([, { document }]) => document),
      info.labels,
    );
    const stories = { ...before, votes: before.votes.slice() };
    for (const [row, [story]] of revotes.entries())
      stories.votes.set(rowOf(votes, row, length), story * length);
    const places = revotes.map(([story]) => story);
    this.lessons.revoted.push({ stories, places, earlierVotes: takeRows(before.votes, places, length) });
    this.lessons.corrected += places.filter((story) => isVoted(before, story)).length;
    this.model = { ...this.model, stories };
  }

  /** Each rewritten story takes its earlier version's place. */
  async #rewrite(revised: Intake["revised"]): Promise<void> {
    const rewrites = [...revised].filter(([, { isRevote }]) => !isRevote);
    if (rewrites.length === 0) return;
    const { stories } = this.model;
    const order = range(stories.ids.length);
    for (const [row, [story]] of rewrites.entries()) order[story] = order.length + row;
    const places = rewrites.map(([story]) => story).filter((story) => isVoted(stories, story));
    this.lessons.unlearned.push({ stories, places });
    this.lessons.corrected += places.length;
    await this.#append(rewrites.map(([, { document }]) => document));
    this.#keep(order);
  }

  async #withoutDropped(fresh: Document[]): Promise<Document[]> {
    const { dropped } = this.model.growth;
    if (dropped.length === 0) return fresh;
    const stories = await this.#storiesOf(fresh);
    const keys = fresh.map((_, row) => keyOf(stories, row));
    const unmet = new Set(keys);
    for (const key of dropped) unmet.delete(key);
    const kept = fresh.filter((_, row) => unmet.has(keys[row]));
    this.report.skipped += fresh.length - kept.length;
    return kept;
  }

  async #join(fresh: readonly Document[]): Promise<void> {
    if (fresh.length === 0) return;
    const numbered = numberStories(this.model.stories, fresh);
    const newcomers = await this.#append(inTimeOrder(timesOf(numbered)).map((row) => numbered[row]));
    this.report.added = newcomers.ids;
    this.report.unvoted = newcomers.ids.length - votedStories(newcomers).length;
  }

  async #append(documents: readonly Document[]): Promise<Stories> {
    const { info, stories } = this.model;
    const newcomers = await this.#storiesOf(documents);
    const vectors = extendVectors(this.model.vectors, newcomers.tokens);
    // Refuses a story too long to search now, rather than at every later forecast.
    if (newcomers.tokens.vocabulary.length > LIMITS.transportWords)
      searchableStories({ info, stories: newcomers, vectors });
    this.lessons.learned.push({ stories: newcomers, places: votedStories(newcomers) });
    this.model = { ...this.model, stories: joinStories(stories, newcomers), vectors };
    return newcomers;
  }

  async #storiesOf(documents: readonly Document[]): Promise<Stories> {
    const { labels, tokenizer } = this.model.info;
    const { runner, reporter } = this.#context;
    const tokens = await tokenizeAll(documents.map(fullText), tokenizer, runner, reporter);
    return storiesOf(documents, targetsOf(documents, labels).votes, tokens);
  }
}

/** Undefined where the model is only to be updated. */
async function refitIfDue(
  model: ChangedModel,
  lessons: Lessons,
  wanted: boolean | undefined,
  context: RefitContext,
): Promise<StoryModel | undefined> {
  const { recipe, pending } = model.growth;
  if (!recipe || pending === 0) return undefined;
  const isDue =
    wanted ?? (isRefitDue(model, pending, turnoverOf(lessons)) || hasLostAudience(model, lessons));
  if (!isDue) return undefined;
  try {
    return await refit(model, { ...model.growth, recipe }, context);
  } catch (error) {
    // An encoder that cannot be fetched today should not cost the user the day's stories.
    if (wanted || !(error instanceof MoodcastError)) throw error;
    context.reporter.warn(`${error.message}\nThe model was updated, but not trained afresh.`);
    return undefined;
  }
}

/** Returns the changed model and leaves the given one as it was. If nothing changes, it returns the given one. */
export async function changeModel(
  original: ModelData,
  change: Change,
  context: RefitContext,
): Promise<ChangeOutcome> {
  checkRule(change);
  const { add = [], remove = [], replaceWithin, maxSize } = change;
  const start = requireStories(original, "add to or remove from");
  if (change.refit && !start.growth?.recipe) {
    throw new InputError(
      "Only an auto or linear model that was trained by version 0.3 or later can be refitted. Leave out --refit.",
    );
  }
  const revising = new Revising(start, context);
  const { report, lessons } = revising;
  revising.remove(new Set(remove));
  if (add.length > 0) await revising.admit(add, (replaceWithin ?? maxSize) !== undefined);
  await revising.prune(change);
  report.stories = revising.model.stories.ids.length;
  if (report.stories > LIMITS.trainingDocuments) {
    throw new InputError(
      `The model would pass the limit of ${counted(LIMITS.trainingDocuments, "story", "stories")}. Use --max-size.`,
    );
  }
  if (revising.model.stories === start.stories && !(change.refit && start.growth?.pending))
    return { model: start, report, erases: false };

  const erases = lessons.unlearned.length > 0;
  const model = recount(revising.model, lessons);
  const refitted = await refitIfDue(model, lessons, change.refit, context);
  if (refitted) return { model: refitted, report: { ...report, refitted: true }, erases };
  const { recipe, pending } = model.growth;
  if (recipe && pending >= STALE_SHARE * report.stories && model.growth.dropped.length === 0) {
    context.reporter.note(
      `The model has taken in ${counted(pending, "change")} a few at a time. "moodcast add --refit" trains it afresh on its stories.`,
    );
  }
  return { model: await update(model, lessons, context), report, erases };
}

/** Chooses, or trains, a model that has not seen a report's period. */
import { InputError } from "../base/errors.js";
import { counted, type Reporter } from "../base/reporter.js";
import { type Document, timestampOf } from "../corpus/document.js";
import { dataOf } from "../inference/built-ins.js";
import { type BuiltInOptions, builtInRoutes, type Routes } from "../inference/routes.js";
import { seenBy } from "../inference/seen.js";
import { hasVotes } from "../models/targets.js";
import { dayOf, nameOfDay } from "../report/period.js";
import { storedDocuments } from "./corpus-stories.js";
import { type RunOptions, resolveRun } from "./options.js";
import { train } from "./train.js";

export interface PeriodForecaster {
  routes: Routes;
  /** It completes "The forecasts come from …". */
  name: string;
  /** It was trained just now. */
  isNew?: boolean;
}

/** A few of a period's stories are always old ones posted again. Past this share, a model has seen the period. */
const MOST_SEEN = 0.1;
const FEWEST_EARLIER = 20;
/** The latest stories say most about next week, and this many bound the wait. */
const MOST_EARLIER = 20_000;

function hasSeen(routes: Routes, period: readonly Document[]): boolean {
  return period.filter(seenBy(routes)).length > MOST_SEEN * period.length;
}

/** The voted stories before `firstDay`, from the corpus and from those that the user's model stores. */
function historyOf(documents: readonly Document[], firstDay: number, given?: Routes): Document[] {
  const isEarlier = (document: Document): boolean =>
    document.time !== undefined && dayOf(timestampOf(document.time)) < firstDay && hasVotes(document);
  const keyOf = ({ time = "", title, text }: Document): string => `${timestampOf(time)} ${title} ${text}`;
  const stored = given ? storedDocuments(dataOf(given.fallback)) : [];
  const own = documents.filter(isEarlier);
  const known = new Set(stored.length > 0 ? own.map(keyOf) : []);
  return own
    .concat(stored.filter((story) => isEarlier(story) && !known.has(keyOf(story))))
    .map((document) => ({ document, time: timestampOf(document.time as string) }))
    .sort((a, b) => a.time - b.time)
    .slice(-MOST_EARLIER)
    .map(({ document }, row) => ({ ...document, id: String(row + 1) }));
}

/** `tell` hears why a model was passed over. */
export async function forecasterFor(
  documents: readonly Document[],
  period: readonly Document[],
  firstDay: number,
  given: Routes | undefined,
  options: RunOptions & BuiltInOptions,
  tell: (note: string) => void,
): Promise<PeriodForecaster> {
  const { fast, accurate, encoder } = options;
  const voted = period.filter(hasVotes);
  if (given && !hasSeen(given, voted)) return { routes: given, name: "the given model" };
  const builtIn = builtInRoutes("reactions", { fast, accurate, encoder });
  const history = historyOf(documents, firstDay, given);
  const fallback = given
    ? { routes: given, name: "the given model" }
    : { routes: builtIn, name: "the built-in model" };
  if (history.length < FEWEST_EARLIER) return fallback;

  const isPublic = hasSeen(builtIn, voted);
  if (given)
    tell(
      "The given model had learned from the period, so it could not be surprised, and another was trained.",
    );
  if (isPublic)
    tell("The built-in models learned from these very stories, so the forecasts rest on words alone.");
  const { runner, reporter } = resolveRun(options);
  const quiet: Reporter = {
    note(): void {},
    warn(): void {},
    progress: (...step) => reporter.progress(...step),
  };
  try {
    const { routes } = await train(history, {
      ...(isPublic ? { fast: true } : { fast, accurate, encoder }),
      settings: { stories: false, transfer: !isPublic },
      runner,
      reporter: quiet,
    });
    const learned = counted(history.length, "story", "stories");
    return { routes, isNew: true, name: `a model trained on ${learned} before ${nameOfDay(firstDay)}` };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    tell(`No model could be trained on the earlier stories. ${error.message}`);
    return fallback;
  }
}

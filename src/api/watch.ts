import { InputError } from "../base/errors.js";
import type { FeedOptions } from "../corpus/feeds/options.js";
import { type BuiltInOptions, builtInRoutes, routedLabels } from "../inference/routes.js";
import type { Alert } from "../watch/alert.js";
import { gather } from "./inputs.js";
import { load } from "./load.js";
import type { Model } from "./model.js";
import { type RunOptions, resolveRun } from "./options.js";
import { predictBy } from "./predict.js";

export interface WatchOptions extends FeedOptions, BuiltInOptions, RunOptions {
  /** One rule or several, such as `angry>0.5` or `angry+sad>70% and haha<0.1`. Meeting any raises an alert. */
  alert: string | string[];
  /** Hears each alert once. If it throws, the watch ends, and the next one gives that alert again. */
  onAlert?(alert: Alert): unknown;
  /**
   * The JSON Lines archive. What has been alerted is recorded beside it, in `NAME.alerts`.
   * @default "moodcast-watch.jsonl"
   */
  out?: string;
  /** A model, its file or a built-in's name. @default the built-in for each story's language */
  model?: Model | string;
  /** Seconds from one round to the next. @default 600 */
  every?: number;
  /** Run one round, and fail if no feed could be read or the webhook left an alert untaken. */
  once?: boolean;
  /** An address to post each alert to, as JSON that Slack accepts. */
  webhook?: string;
}

const LONGEST_INTERVAL_SECONDS = 7 * 86_400;

/** Follows feeds into an archive, and raises an alert for each new story that meets a rule, until `signal` aborts. */
export async function watch(sources: string | string[], options: WatchOptions): Promise<void> {
  const {
    model,
    out = "moodcast-watch.jsonl",
    every = 600,
    once,
    webhook,
    onAlert = (): void => {},
  } = options;
  if (!(every > 0 && every <= LONGEST_INTERVAL_SECONDS))
    throw new InputError("--every must be above 0, and at most 7 days.");
  const [{ parseRules }, { runWatch }, { Webhook }, { timingOf }, { checkAppendable }] = await Promise.all([
    import("../watch/rules.js"),
    import("../watch/watcher.js"),
    import("../watch/webhook.js"),
    import("../corpus/feeds/collect.js"),
    import("../corpus/feeds/archive.js"),
  ]);
  const { timeout } = timingOf(options);
  const { routes } = (typeof model === "string" ? await load(model, options) : model) ?? {
    routes: builtInRoutes("reactions", options),
  };
  const rules = parseRules([options.alert ?? []].flat(), routedLabels(routes));
  checkAppendable(out);
  const run = resolveRun(options);
  return runWatch({
    sources: [sources].flat(),
    feedOptions: { ...options, out, reporter: run.reporter },
    rules,
    every: once ? undefined : every,
    webhook: webhook === undefined ? undefined : new Webhook(webhook, timeout),
    predict: (stories) => gather(predictBy(routes, stories, run), "Predicting", stories, run.reporter),
    onAlert,
  });
}

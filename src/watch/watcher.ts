/**
 * Each round collects, checks and delivers, and each step is on disk before the next begins. So a run that stops
 * anywhere is finished by the next one: an archived story is checked, and a recorded alert is delivered.
 */
import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, MoodcastError } from "../base/errors.js";
import { counted, type Reporter, silentReporter } from "../base/reporter.js";
import type { Document } from "../corpus/document.js";
import { listed, shown } from "../corpus/faults.js";
import { collectArticles } from "../corpus/feeds/collect.js";
import { Collection } from "../corpus/feeds/collection.js";
import type { FeedOptions } from "../corpus/feeds/options.js";
import { streamDocuments } from "../corpus/read.js";
import type { Forecast } from "../models/forecast.js";
import { type Alert, alertOf } from "./alert.js";
import { Ledger } from "./ledger.js";
import { holds, type Rule } from "./rules.js";
import type { Webhook } from "./webhook.js";

export interface WatchPlan {
  sources: string[];
  feedOptions: FeedOptions & { out: string; reporter: Reporter };
  rules: Rule[];
  /** Seconds from the start of one round to the next. Undefined for a single round. */
  every: number | undefined;
  webhook: Webhook | undefined;
  predict(stories: Document[]): Promise<Forecast[]>;
  onAlert(alert: Alert): unknown;
}

async function* archivedStories(path: string): AsyncGenerator<Document[]> {
  if (!statSync(path, { throwIfNoEntry: false })?.size) return;
  for await (const stories of streamDocuments(path, { supervised: false, reporter: silentReporter })) {
    // A row with no id of its own did not come from a feed.
    yield stories.filter(({ generatedId }) => !generatedId);
  }
}

class Watcher {
  readonly #plan: WatchPlan;
  readonly #ledger: Ledger;
  readonly #reporter: Reporter;
  readonly #warned = new Set<string>();

  constructor(plan: WatchPlan, ledger: Ledger) {
    this.#plan = plan;
    this.#ledger = ledger;
    this.#reporter = plan.feedOptions.reporter;
  }

  async run(): Promise<void> {
    const { every, feedOptions } = this.#plan;
    const { out, signal } = feedOptions;
    let collection: Collection | undefined = await Collection.open(out, this.#reporter);
    for await (const stories of archivedStories(out)) await this.#check(stories);
    await this.#tellCaller();
    if (every !== undefined) this.#reporter.note(`Watching, and collecting the stories in ${out}.`);
    for (let round = 1; ; round++) {
      const start = Date.now();
      collection ??= await Collection.open(out, this.#reporter);
      const { stories, failure } = await this.#collect(collection);
      // It may now count as known what it had not yet written.
      if (failure) collection = undefined;
      await this.#check(stories);
      await this.#tellCaller();
      const failures = [failure, await this.#postToWebhook()].filter((one) => one !== undefined);
      // What was named wrongly will not come right, as a server may.
      const isLast = every === undefined || (round === 1 && failure instanceof InputError);
      for (const { message } of failures.slice(isLast ? 1 : 0)) this.#reporter.warn(message);
      if (isLast && failures.length > 0) throw failures[0];
      if (every === undefined) return;
      await sleep(Math.max(0, start + every * 1000 - Date.now()), undefined, { signal });
    }
  }

  async #collect(collection: Collection): Promise<{ stories: Document[]; failure?: MoodcastError }> {
    const { sources, feedOptions } = this.#plan;
    const stories: Document[] = [];
    try {
      for await (const article of collectArticles(sources, feedOptions, collection)) stories.push(article);
      return { stories };
    } catch (error) {
      if (!(error instanceof MoodcastError)) throw error;
      return { stories, failure: error };
    }
  }

  async #check(candidates: Document[]): Promise<void> {
    const stories = this.#ledger.unchecked(candidates);
    if (stories.length === 0) return;
    const forecasts = await this.#plan.predict(stories);
    const alerts = forecasts.flatMap((forecast, row) => {
      // Without a top label the shares are the model's prior, which says nothing of this story.
      const met = forecast.top === null ? [] : this.#plan.rules.filter((rule) => this.#meets(forecast, rule));
      return met.length > 0
        ? alertOf(
            stories[row],
            forecast,
            met.map(({ text }) => text),
          )
        : [];
    });
    this.#ledger.record(stories, alerts, this.#plan.webhook ? ["caller", "webhook"] : ["caller"]);
    const unread = forecasts.filter(({ top }) => top === null);
    if (unread.length > 0) {
      this.#reporter.warn(
        `No forecast, and so no alert, for ${counted(unread.length, "story", "stories")} (${unread[0].reason}).`,
      );
    }
  }

  #meets({ emotions, model = "this model" }: Forecast, rule: Rule): boolean {
    const outcome = holds(rule, emotions);
    if (outcome !== undefined) return outcome;
    const warning = `The rule ${shown(rule.text)} cannot apply to ${model}, whose labels are ${listed(Object.keys(emotions))}.`;
    if (!this.#warned.has(warning)) this.#reporter.warn(warning);
    this.#warned.add(warning);
    return false;
  }

  async #tellCaller(): Promise<void> {
    for (const { place, alert } of this.#ledger.waiting("caller")) {
      this.#plan.feedOptions.signal?.throwIfAborted();
      await this.#plan.onAlert(alert);
      this.#ledger.delivered(place);
    }
  }

  async #postToWebhook(): Promise<MoodcastError | undefined> {
    const { webhook, feedOptions } = this.#plan;
    if (!webhook) return undefined;
    let cause: string | undefined;
    for (const { place, alert } of this.#ledger.waiting("webhook")) {
      const refusal = await webhook.post(alert, feedOptions.signal);
      if (!refusal) this.#ledger.delivered(place);
      cause = refusal?.cause ?? cause;
      if (refusal?.isGeneral) break;
    }
    if (cause === undefined) return undefined;
    const left = counted(this.#ledger.waiting("webhook").length, "alert");
    return new MoodcastError(`The webhook did not take ${left}, as ${cause}. The next round tries again.`);
  }
}

/** Runs until the plan's signal aborts, or for its single round. */
export async function runWatch(plan: WatchPlan): Promise<void> {
  const { out, signal } = plan.feedOptions;
  const ledger = await Ledger.open(`${out}.alerts`, () => archivedStories(out));
  try {
    await new Watcher(plan, ledger).run();
  } catch (error) {
    const isStop = signal?.aborted && (error === signal.reason || (error as Error).name === "AbortError");
    if (!isStop) throw error;
  } finally {
    ledger.close();
  }
}

/** Trainings, one at a time, and the record of the last few. */
import { randomUUID } from "node:crypto";
import { existsSync, rmSync } from "node:fs";
import { MoodcastError, messageOf } from "../../base/errors.js";
import { MODEL_FILE } from "../../base/file-kinds.js";
import { checkOutput } from "../../base/output-file.js";
import { shown } from "../../corpus/faults.js";
import { Refusal } from "../refusal.js";
import type { Job, Mode } from "../schemas/training.js";
import type { Learning, Outcome, Update } from "./messages.js";
import type { ModelFolder } from "./model-folder.js";
import { runInProcess } from "./process.js";
import { saveVerdict, verdictPathOf } from "./verdict-file.js";

export interface Order extends Omit<Learning, "path"> {
  model: string;
  mode: Mode;
  /** Holds `file`. */
  folder: string;
}

interface Running {
  job: Job;
  controller: AbortController;
  ended: Promise<Job>;
}

const JOBS_KEPT = 20;
/** A file with a fault in every row would otherwise make each poll larger. */
const NOTES_KEPT = 50;

function apply(job: Job, update: Update): void {
  if (update.type === "step") Object.assign(job, { step: update.step, progress: undefined });
  else if (update.type === "note") job.notes = [...new Set([...job.notes, update.note])].slice(0, NOTES_KEPT);
  else job.progress = update.progress.done === update.progress.total ? undefined : update.progress;
}

export class Jobs {
  readonly #models: ModelFolder;
  #running: Running | undefined;
  /** Newest first. */
  recent: Job[] = [];

  constructor(models: ModelFolder) {
    this.#models = models;
  }

  find(id: string): Job {
    const job = this.recent.find((known) => known.id === id);
    if (job) return job;
    throw new Refusal(404, "There is no such job. The server may have restarted, which stops a training.");
  }

  /** Refuses while a training is under way: any, or only that of `model`. */
  checkIdle(model?: string): void {
    const busy = this.#running?.job.model;
    if (busy === undefined || (model !== undefined && model !== busy)) return;
    throw new Refusal(409, `The model ${shown(busy)} is being trained. Wait for that, or cancel it.`);
  }

  /** Throws at once if it cannot start. From then on the job records any failure, and `ended` never rejects. */
  start(order: Order): Pick<Running, "job" | "ended"> {
    const { model, mode } = order;
    this.checkIdle();
    this.#checkTarget(order);
    const job: Job = { id: randomUUID(), model, mode, state: "running", step: "Starting", notes: [] };
    const controller = new AbortController();
    this.recent = [job, ...this.recent].slice(0, JOBS_KEPT);
    this.#running = { job, controller, ended: this.#run(job, order, controller.signal) };
    return this.#running;
  }

  /** Resolves once the running job, if any, has ended. One that has begun to save finishes. */
  async cancel(why: string): Promise<void> {
    this.#running?.controller.abort(new MoodcastError(why));
    await this.#running?.ended;
  }

  #checkTarget({ model, mode }: Order): void {
    if (mode === "grow") this.#models.find(model).checkWritable();
    const path = this.#models.pathFor(model);
    if (!existsSync(path)) return;
    if (mode === "new")
      throw new Refusal(
        409,
        `There is already a model ${shown(model)}. Choose another name, or replace or grow it.`,
      );
    if (mode === "replace") checkOutput(path, MODEL_FILE);
  }

  async #run(job: Job, order: Order, signal: AbortSignal): Promise<Job> {
    const { model, mode, folder, ...learning } = order;
    const path = this.#models.pathFor(model);
    const work = (): Promise<Outcome> =>
      runInProcess(
        mode === "grow" ? "grow" : "train",
        { ...learning, path },
        {
          folder,
          signal,
          onUpdate: (update) => apply(job, update),
          beforeSaving: (): void => {
            this.#checkTarget(order);
            apply(job, { type: "step", step: "Saving" });
          },
        },
      );
    try {
      const outcome = await (mode === "grow" ? this.#models.find(model).write(work) : work());
      await this.#publish(job, outcome);
      Object.assign(job, outcome, { state: "done", step: "Done" });
    } catch (error) {
      job.state = error === signal.reason ? "cancelled" : "failed";
      job.error = `${messageOf(error)}\n${existsSync(path) ? "The earlier model is as it was." : "Nothing was saved."}`;
    }
    job.progress = undefined;
    this.#running = undefined;
    return job;
  }

  /** The model is saved by now, so nothing here may fail the job. */
  async #publish(job: Job, { verdict }: Outcome): Promise<void> {
    try {
      await this.#models.scan();
      const served = this.#models.find(job.model);
      if (verdict) await saveVerdict(served, verdict);
      // Too few new rows to score leave a grown model's earlier verdict standing.
      else if (job.mode !== "grow") rmSync(verdictPathOf(served.path), { force: true });
    } catch (error) {
      job.notes.push(`The model is saved, but its verdict is not. ${messageOf(error)}`);
    }
  }
}

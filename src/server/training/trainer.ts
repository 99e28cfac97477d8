/** All that `/train` does: uploads, previews, trainings, and the models that they leave. */
import { createReadStream, mkdirSync, rmSync } from "node:fs";
import type { IncomingMessage } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Readable } from "node:stream";
import pLimit, { type LimitFunction } from "p-limit";
import { fileError, InputError } from "../../base/errors.js";
import { removeLeftovers, temporaryPath } from "../../base/leftovers.js";
import { LIMITS } from "../../base/limits.js";
import { packagePath } from "../../base/package.js";
import { Refusal } from "../refusal.js";
import type { Columns, Job, Preview, TrainingStatus, TrainRequest, Upload } from "../schemas/training.js";
import { Jobs, type Order } from "./jobs.js";
import type { Learning } from "./messages.js";
import type { ModelFolder } from "./model-folder.js";
import { runInProcess } from "./process.js";
import { Uploads } from "./uploads.js";

export interface TrainerOptions extends Pick<Learning, "fast" | "accurate" | "encoder" | "threads"> {
  readOnly?: boolean;
}

/** A workbook is read whole, so each of these may take a gigabyte. */
const MOST_READERS = 2;

/** A new folder that only this user can read. If the server is killed, a later run removes it. */
function scratchIn(parent: string): string {
  try {
    removeLeftovers(parent);
    const folder = temporaryPath(parent);
    mkdirSync(folder, { mode: 0o700 });
    return folder;
  } catch (error) {
    throw fileError(parent, error);
  }
}

export class Trainer {
  readonly #models: ModelFolder;
  readonly #options: TrainerOptions;
  readonly #uploads: Uploads;
  readonly #jobs: Jobs;
  readonly #reader: LimitFunction = pLimit(MOST_READERS);

  constructor(models: ModelFolder, options: TrainerOptions) {
    this.#models = models;
    this.#options = options;
    // Beside the models, since the system's temporary folder may be in memory.
    this.#uploads = new Uploads(() => scratchIn(models.create()));
    this.#jobs = new Jobs(models);
  }

  async status(): Promise<TrainingStatus> {
    return {
      folder: this.#models.path,
      writable: !this.#options.readOnly,
      mostBytes: LIMITS.uploadBytes,
      models: await this.#models.list(),
      jobs: this.#jobs.recent,
    };
  }

  upload(name: string, request: IncomingMessage): Promise<Upload> {
    this.#checkWritable();
    return this.#uploads.receive(name, request);
  }

  discardUpload(id: string): void {
    this.#checkWritable();
    this.#uploads.discard(id);
  }

  preview(id: string, columns: Columns | undefined, signal: AbortSignal): Promise<Preview> {
    this.#checkWritable();
    return this.#uploads.use(id, ({ folder, file }) =>
      this.#reader(() => runInProcess("preview", { file, columns }, { folder, signal })),
    );
  }

  async start({ upload, example, columns, ...request }: TrainRequest): Promise<Job> {
    this.#checkWritable();
    if ((upload === undefined) === !example) throw new InputError('Send either "upload" or "example": true.');
    const model = request.model?.normalize() ?? (example ? "example" : undefined);
    if (model === undefined) throw new InputError('Send "model", the name to save it under.');
    const mode = request.mode ?? (request.model === undefined ? "replace" : "new");
    const order = { model, mode, columns, ...this.#learningOptions(mode, request.fast) };
    await this.#models.scan();
    if (upload === undefined) {
      this.#models.create();
      return this.#jobs.start({ ...order, folder: packagePath("examples"), file: "stories.jsonl" }).job;
    }
    const { job, ended } = this.#jobs.start({ ...order, ...this.#uploads.find(upload) });
    // After a failure the upload stays, for another choice of columns.
    this.#uploads
      .use(upload, () => ended)
      .then(({ state }) => state === "done" && this.#uploads.discard(upload));
    return job;
  }

  job(id: string): Job {
    return this.#jobs.find(id);
  }

  async cancel(id: string): Promise<Job> {
    this.#checkWritable();
    const job = this.#jobs.find(id);
    if (job.state === "running") await this.#jobs.cancel("The training was cancelled.");
    return job;
  }

  /** The model's file as it stands between writes, or a copy with weights only. */
  async download(name: string, withStories: boolean, signal: AbortSignal): Promise<Readable> {
    await this.#models.scan();
    const { path } = this.#models.find(name);
    // Elsewhere than the models' folder, which may be read-only.
    const folder = scratchIn(tmpdir());
    const copy = join(folder, "copy");
    const erase = (): void => rmSync(folder, { recursive: true, force: true });
    try {
      await this.#reader(() =>
        runInProcess("copy", { path, copy, stories: withStories }, { folder, signal }),
      );
      return createReadStream(copy, { signal }).once("close", erase);
    } catch (error) {
      erase();
      throw error;
    }
  }

  async delete(name: string): Promise<void> {
    this.#checkWritable();
    await this.#models.scan();
    this.#jobs.checkIdle(name);
    await this.#models.delete(name);
  }

  async close(): Promise<void> {
    await this.#jobs.cancel("The server stopped.");
    this.#uploads.discardAll();
  }

  #learningOptions(mode: Order["mode"], asked?: boolean): Omit<TrainerOptions, "readOnly"> {
    const { accurate, encoder, threads } = this.#options;
    const fast = asked ?? this.#options.fast;
    // The server's --encoder is a folder that stands in for a download. It is never a choice of encoder.
    const usesFolder = encoder !== undefined && (mode === "grow" || (accurate && !fast));
    return { fast, accurate: accurate && !fast, encoder: usesFolder ? resolve(encoder) : undefined, threads };
  }

  #checkWritable(): void {
    if (this.#options.readOnly)
      throw new Refusal(403, "The server was started with --read-only. Nothing was changed.");
  }
}

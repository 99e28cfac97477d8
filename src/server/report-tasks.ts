/** Makes a report, and draws its page, off the event loop. */
import { Model } from "../api/model.js";
import { type ReportOptions, report, reportPage } from "../api/report.js";
import { silentReporter } from "../base/reporter.js";
import { checkpoint } from "../compute/cancellation.js";
import type { Task } from "../compute/task.js";
import { inlineRunner } from "../compute/threads.js";
import { type ReadOptions, streamDocuments } from "../corpus/read.js";
import type { Routes } from "../inference/routes.js";
import type { Report } from "../report/report.js";

export interface ReportRequest {
  options: Pick<ReportOptions, "since" | "until" | "by" | "fast" | "accurate" | "encoder">;
  /** Without one, the model's stored stories are reported. */
  upload?: { name: string; bytes: Uint8Array; columns: ReadOptions };
}

export const NO_MODEL: Partial<Routes> = {};

export const reportTask: Task<Partial<Routes>, ReportRequest, Report> = {
  name: "report",
  prepare({ fallback, encoderFolder, fast }: Partial<Routes>): (request: ReportRequest) => Promise<Report> {
    const model = fallback && new Model(fallback, { encoderFolder, fast });
    return async ({ options, upload }) => {
      const warnings: string[] = [];
      const reporter = {
        ...silentReporter,
        progress: checkpoint,
        warn: (warning: string): void => void warnings.push(warning),
      };
      const run = { ...options, runner: inlineRunner, reporter };
      if (!upload) return report(model as Model, run);
      const { columns, ...file } = upload;
      const keep = options.by === undefined ? undefined : [options.by];
      const made = await report(streamDocuments(file, { ...columns, keep, reporter }), { ...run, model });
      return { ...made, notes: [...warnings, ...made.notes] };
    };
  },
};

export const reportPageTask: Task<object, Report, string> = {
  name: "report-page",
  prepare: () => reportPage,
};

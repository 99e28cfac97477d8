/** The endpoints that make, grow, hand out and delete a user's own models. */
import type { IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import { z } from "@hono/zod-openapi";
import { type Endpoint, endpoint } from "../endpoint.js";
import { replyFile } from "../reply.js";
import { Columns, Job, Preview, TrainingStatus, TrainRequest, Upload } from "../schemas/training.js";
import type { Trainer } from "../training/trainer.js";

const ById = z.strictObject({ id: z.string() });
const ByModel = z.strictObject({ model: z.string().describe("A name that /train lists.") });
const Nothing = z.object({});

function uploadEndpoints(trainer: Trainer): Endpoint[] {
  return [
    endpoint<{ name: string }, IncomingMessage, Upload>({
      method: "post",
      path: "/train/uploads",
      operationId: "uploadExport",
      summary: "Send an export to train on, in any format that the command reads",
      access: "direct",
      query: z.strictObject({
        name: z.string().max(255).default("upload").describe("Its ending tells the format."),
      }),
      body: "stream",
      result: Upload,
      answer: ({ query, body }) => trainer.upload(query.name, body),
    }),
    endpoint({
      method: "delete",
      path: "/train/uploads",
      operationId: "discardUpload",
      summary: "Discard an upload now, rather than once it is trained on or an hour old",
      access: "direct",
      query: ById,
      result: Nothing,
      answer({ query }) {
        trainer.discardUpload(query.id);
        return {};
      },
    }),
    endpoint({
      method: "post",
      path: "/train/preview",
      operationId: "previewUpload",
      summary: "Show an upload's sheets and columns, and how they would be read",
      access: "queued",
      body: z.strictObject({ upload: z.string(), columns: Columns.optional() }),
      result: Preview,
      answer: ({ body, signal }) => trainer.preview(body.upload, body.columns, signal),
    }),
  ];
}

function jobEndpoints(trainer: Trainer): Endpoint[] {
  return [
    endpoint({
      method: "post",
      path: "/train",
      operationId: "startTraining",
      summary: "Start to train or grow a model. The answer comes at once",
      access: "queued",
      body: TrainRequest,
      result: Job,
      answer: ({ body }) => trainer.start(body),
    }),
    endpoint({
      method: "get",
      path: "/train/jobs",
      operationId: "readTraining",
      summary: "Read a training's progress, and at its end the verdict",
      access: "direct",
      query: ById,
      result: Job,
      answer: ({ query }) => trainer.job(query.id),
    }),
    endpoint({
      method: "delete",
      path: "/train/jobs",
      operationId: "cancelTraining",
      summary: "Cancel a training. The answer comes once it has stopped",
      access: "direct",
      query: ById,
      result: Job,
      answer: ({ query }) => trainer.cancel(query.id),
    }),
  ];
}

function modelEndpoints(trainer: Trainer): Endpoint[] {
  return [
    endpoint({
      method: "get",
      path: "/train",
      operationId: "listTrained",
      summary: "List the models in the server's folder with their verdicts, and the latest trainings",
      access: "direct",
      result: TrainingStatus,
      answer: () => trainer.status(),
    }),
    endpoint({
      method: "get",
      path: "/train/models",
      operationId: "downloadModel",
      summary: "Download a model of the server's folder",
      access: "queued",
      query: ByModel.extend({
        stories: z.enum(["true", "false"]).optional().describe("`false` gives weights only."),
      }),
      otherTypes: ["application/octet-stream"],
      async answer({ query: { model, stories }, signal }) {
        const file = await trainer.download(model, stories !== "false", signal);
        return replyFile(Readable.toWeb(file) as ReadableStream<Uint8Array>, `${model}.moodcast`);
      },
    }),
    endpoint({
      method: "delete",
      path: "/train/models",
      operationId: "deleteModel",
      summary: "Delete a model of the server's folder, with its verdict",
      access: "direct",
      query: ByModel,
      result: Nothing,
      async answer({ query }) {
        await trainer.delete(query.model);
        return {};
      },
    }),
  ];
}

export function trainingEndpoints(trainer: Trainer): Endpoint[] {
  return [...uploadEndpoints(trainer), ...jobEndpoints(trainer), ...modelEndpoints(trainer)];
}

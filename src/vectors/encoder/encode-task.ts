/** Encoding as work that threads or a queue's workers can share. */
import type { Task } from "../../compute/task.js";
import { type EncoderIdentity, openEncoder } from "./index.js";

export interface EncoderChoice {
  identity: EncoderIdentity;
  folder?: string;
}

export const encodeTask: Task<EncoderChoice, string[], Float32Array> = {
  name: "encode",
  warmUpMs: 400,
  async prepare({ identity, folder }: EncoderChoice): Promise<(texts: string[]) => Promise<Float32Array>> {
    return (await openEncoder(identity, { folder })).encode;
  },
};

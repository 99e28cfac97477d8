/** The bytes of a job on the queue server: its shared data, its parts and their results. */
import { createHash } from "node:crypto";
import { deserialize, serialize } from "node:v8";
import type { Redis } from "ioredis";
import type { TaskReply } from "../compute/task-messages.js";

/** How long an interrupted job can be resumed. After that the server forgets its texts by itself. */
const KEEP_SECONDS = 24 * 60 * 60;
/** Well under the server's limit for one value. */
const SLICE_BYTES = 8 * 1024 * 1024;

export const RESULTS_CHANNEL = "moodcast:results";

/** Stores a result only for a part that is still wanted, so a late worker leaves nothing behind. */
const DELIVER = `
  if redis.call("DEL", KEYS[1]) == 1 then
    redis.call("SET", KEYS[2], ARGV[1], "EX", ARGV[2])
    redis.call("PUBLISH", ARGV[3], ARGV[4])
  end`;

/** Plain data, serialised and named by its content. */
export interface Cargo {
  hash: string;
  bytes: Buffer;
}

function hashOf(bytes: Buffer, context: string = ""): string {
  return createHash("sha256").update(context).update(bytes).digest("hex");
}

/** The same value in another `context` gets another name. */
export function cargoOf(value: unknown, context?: string): Cargo {
  const bytes = serialize(value);
  return { hash: hashOf(bytes, context), bytes };
}

function keyOf(kind: "shared" | "part" | "result", hash: string): string {
  return `moodcast:${kind}:${hash}`;
}

export class Depot {
  readonly #redis: Redis;

  constructor(redis: Redis) {
    this.#redis = redis;
  }

  async putShared({ hash, bytes }: Cargo): Promise<void> {
    const key = keyOf("shared", hash);
    if (await this.#redis.expire(key, KEEP_SECONDS)) return;
    const upload = this.#redis.multi().del(key);
    for (let start = 0; start < bytes.length; start += SLICE_BYTES) {
      upload.rpush(key, bytes.subarray(start, start + SLICE_BYTES));
    }
    await upload.expire(key, KEEP_SECONDS).exec();
  }

  /** Undefined unless the server holds exactly the bytes that the hash names. */
  async getShared(hash: string): Promise<object | undefined> {
    const bytes = Buffer.concat(await this.#redis.lrangeBuffer(keyOf("shared", hash), 0, -1));
    return hashOf(bytes) === hash ? deserialize(bytes) : undefined;
  }

  async putPart({ hash, bytes }: Cargo): Promise<void> {
    await this.#redis.set(keyOf("part", hash), bytes, "EX", KEEP_SECONDS);
  }

  async getPart(hash: string): Promise<unknown> {
    const bytes = await this.#redis.getBuffer(keyOf("part", hash));
    return bytes ? deserialize(bytes) : undefined;
  }

  async putResult(part: string, reply: TaskReply): Promise<void> {
    const keys = [keyOf("part", part), keyOf("result", part)];
    await this.#redis.eval(
      DELIVER,
      keys.length,
      ...keys,
      serialize(reply),
      KEEP_SECONDS,
      RESULTS_CHANNEL,
      part,
    );
  }

  async getResult(part: string): Promise<TaskReply | undefined> {
    const bytes = await this.#redis.getBuffer(keyOf("result", part));
    return bytes ? deserialize(bytes) : undefined;
  }

  async erase(shared: string, parts: Iterable<string>): Promise<void> {
    const erasure = this.#redis.pipeline().del(keyOf("shared", shared));
    for (const part of parts) erasure.del(keyOf("part", part), keyOf("result", part));
    await erasure.exec();
  }
}

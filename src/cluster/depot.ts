/** The bytes of a job on the queue server: its shared data, its parts and their results. */
import { createHash } from "node:crypto";
import { deserialize, serialize } from "node:v8";
import { chunks } from "../compute/arrays.js";
import type { TaskReply } from "../compute/task-messages.js";
import { type Connection, KEY_PREFIX } from "./connection.js";

/** How long an interrupted job can be resumed. After that the server forgets its texts by itself. */
const KEEP_SECONDS = 24 * 60 * 60;
/** Well under the server's limit for one value. */
const SLICE_BYTES = 8 * 1024 * 1024;
const PARTS_ERASED_AT_ONCE = 500;

export const RESULTS_CHANNEL = "moodcast:results";

/** Safe to send twice after a failover, as a transaction is not, and never leaves a key without its expiry. */
const STORE_SLICE = `
  redis.call("HSET", KEYS[1], ARGV[1], ARGV[2])
  redis.call("EXPIRE", KEYS[1], ARGV[3])`;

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
  return `${KEY_PREFIX}:${kind}:${hash}`;
}

export class Depot {
  readonly #redis: Connection;

  constructor(redis: Connection) {
    this.#redis = redis;
  }

  async putShared({ hash, bytes }: Cargo): Promise<void> {
    const key = keyOf("shared", hash);
    const slices = Math.ceil(bytes.length / SLICE_BYTES);
    if ((await this.#redis.expire(key, KEEP_SECONDS)) && (await this.#redis.hlen(key)) === slices) return;
    for (let slice = 0; slice < slices; slice++) {
      const piece = bytes.subarray(slice * SLICE_BYTES, (slice + 1) * SLICE_BYTES);
      await this.#redis.eval(STORE_SLICE, 1, key, slice, piece, KEEP_SECONDS);
    }
  }

  /** Throws if the server takes no more data. */
  async checkRoom(): Promise<void> {
    await this.#redis.set(`${KEY_PREFIX}:probe`, "", "EX", 1);
  }

  /** Undefined unless the server holds exactly the bytes that the hash names. */
  async getShared(hash: string): Promise<object | undefined> {
    // Keys that are whole numbers come out of an object in their order.
    const bytes = Buffer.concat(Object.values(await this.#redis.hgetallBuffer(keyOf("shared", hash))));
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
    await this.#redis.del(keyOf("shared", shared));
    for (const some of chunks([...parts], PARTS_ERASED_AT_ONCE))
      await this.#redis.del(some.flatMap((part) => [keyOf("part", part), keyOf("result", part)]));
  }
}

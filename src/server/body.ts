/** Reads what a client sent, and words what is wrong with it. */
import type { IncomingMessage } from "node:http";
import type { z } from "zod";
import { InputError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { parseExactJson } from "../corpus/exact-json.js";
import { shown } from "../corpus/faults.js";
import { Refusal } from "./refusal.js";

const JSON_TYPE = /^application\/json\s*(;|$)/i;
/** How long a client may take to send a body, which meanwhile holds a place in the queue. */
const SENDING_MS = 120_000;
const utf8 = new TextDecoder("utf-8", { fatal: true });

function checkSize(bytes: number): void {
  if (bytes <= LIMITS.requestBytes) return;
  throw new Refusal(413, "The request is past the limit of 10 MB. Split it, or use the moodcast command.");
}

/** `charge` hears of each piece as it arrives, and may refuse it by throwing. */
export function readBytes(request: IncomingMessage, charge: (bytes: number) => void): Promise<Buffer> {
  checkSize(Number(request.headers["content-length"] ?? 0));
  let deadline: NodeJS.Timeout;
  return new Promise<Buffer>((resolve, reject) => {
    const refuse = (refusal: unknown): void => {
      request.off("data", take);
      reject(refusal);
    };
    deadline = setTimeout(
      () => refuse(new Refusal(408, "The request took over two minutes to arrive.", { connection: "close" })),
      SENDING_MS,
    );
    const pieces: Buffer[] = [];
    let size = 0;
    const take = (piece: Buffer): void => {
      size += piece.length;
      try {
        checkSize(size);
        charge(piece.length);
        pieces.push(piece);
      } catch (refusal) {
        refuse(refusal);
      }
    };
    request.on("data", take);
    request.on("end", () => resolve(Buffer.concat(pieces)));
    request.on("error", () => reject(new InputError("The request broke off before its end.")));
  }).finally(() => clearTimeout(deadline));
}

export function parseJson(bytes: Buffer, contentType: string = ""): unknown {
  if (!JSON_TYPE.test(contentType)) {
    throw new Refusal(415, 'The body must be JSON. Send the header "Content-Type: application/json".');
  }
  try {
    return parseExactJson(utf8.decode(bytes));
  } catch {
    throw new InputError('The body is not valid JSON in UTF-8. Send an object, such as {"text": "…"}.');
  }
}

function describe(issue: z.core.$ZodIssue, above: PropertyKey[] = []): string {
  const path = [...above, ...issue.path];
  // Of a union's branches, one that got inside the value knows best what is wrong with it.
  const inner = issue.code === "invalid_union" && issue.errors.flat().find((fault) => fault.path.length > 0);
  if (inner) return describe(inner, path);
  if (issue.code === "unrecognized_keys") {
    return `There is no field ${shown(issue.keys[0])}. /openapi.json lists the fields.`;
  }
  const place = path.map((key) => (typeof key === "number" ? `[${key}]` : `.${String(key)}`)).join("");
  return `${place ? shown(place.replace(/^\./, "")) : "The body"}: ${issue.message.replace(/^Invalid input: /, "")}.`;
}

export function validate<Value>(schema: z.ZodType<Value>, input: unknown): Value {
  const { data, error } = schema.safeParse(input);
  if (error) throw new InputError(describe(error.issues[0]));
  return data;
}

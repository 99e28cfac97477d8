/** Posts alerts as Slack's incoming webhooks take them. The address is a secret, so no message quotes it. */

import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../base/errors.js";
import { retryAfterSeconds } from "../base/retry.js";
import { printable } from "../corpus/faults.js";
import { ANYWHERE, isWebUrl } from "../corpus/feeds/address.js";
import { FetchError } from "../corpus/feeds/errors.js";
import { send } from "../corpus/feeds/request.js";
import { type Alert, describeAlert } from "./alert.js";

const ATTEMPTS = 3;
const LONGEST_WAIT_SECONDS = 60;
const LONGEST_LINE = 1000;
/** These are about one message, and the next may well be taken. */
const MESSAGE_FAULTS: number[] = [400, 413, 422];
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
const CALL_TO_ALL = /(?<![^\s\p{P}])@(?=(?:channel|here|everyone|all|group)\b)/giu;

/** A headline must not notify a channel or hide a link. Other services that take this form read a bare `@here`. */
function asSlackText(line: string): string {
  return printable(line.slice(0, LONGEST_LINE))
    .replace(/[&<>]/g, (sign) => ENTITIES[sign])
    .replace(CALL_TO_ALL, "@\u2060");
}

function messageOf(alert: Alert): string {
  const { title, feed, link } = alert;
  const lines = [feed ? `${feed}: ${title}` : title, describeAlert(alert), ...(link ? [link] : [])];
  return JSON.stringify({ text: lines.map(asSlackText).join("\n"), mrkdwn: false });
}

export interface Refusal {
  cause: string;
  /** Whether the next alert would fare no better. */
  isGeneral: boolean;
}

export class Webhook {
  readonly #url: URL;
  readonly #timeout: number;
  /** Until when it has asked to be left alone, in milliseconds since 1970. */
  #retryAfter = 0;

  constructor(address: string, timeout: number) {
    const url = URL.parse(address);
    if (!url || !isWebUrl(url))
      throw new InputError("The webhook is not a URL that starts with https:// or http://.");
    this.#url = url;
    this.#timeout = timeout;
  }

  /** `signal` ends a wait but not a request, since one cut short might have arrived and would be sent again. */
  async post(alert: Alert, signal?: AbortSignal): Promise<Refusal | undefined> {
    const headers = { "content-type": "application/json" };
    const request = { url: this.#url, from: ANYWHERE, headers, body: messageOf(alert) };
    for (let attempt = 1; ; attempt++) {
      const wait = Math.max(0, this.#retryAfter - Date.now());
      if (wait > LONGEST_WAIT_SECONDS * 1000) return { cause: "it has asked for a pause", isGeneral: true };
      await sleep(wait, undefined, { signal });
      try {
        const reply = await send(request, this.#timeout);
        if (reply.status < 300) return undefined;
        if (reply.status === 429)
          this.#retryAfter = Date.now() + 1000 * (retryAfterSeconds(reply.headers["retry-after"]) || 1);
        if (reply.status === 429 && attempt < ATTEMPTS) continue;
        return {
          cause: `it answered HTTP ${reply.status}`,
          isGeneral: !MESSAGE_FAULTS.includes(reply.status),
        };
      } catch (error) {
        if (!(error instanceof FetchError)) throw error;
        return { cause: printable(error.message), isGeneral: true };
      }
    }
  }
}

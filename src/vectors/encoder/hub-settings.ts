/** The variables and files by which the hub's own clients are set up. */
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { InputError } from "../../base/errors.js";

const DEFAULT_TIMEOUT_SECONDS = 30;

function isSet(value: string = ""): boolean {
  return /^(1|on|yes|true)$/i.test(value);
}

function expanded(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, () => homedir());
}

function home(): string {
  const { HF_HOME, XDG_CACHE_HOME } = process.env;
  return expanded(HF_HOME || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "huggingface"));
}

export function hubUrl(): string {
  return (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
}

export function isOffline(): boolean {
  return isSet(process.env.HF_HUB_OFFLINE);
}

/** How long the hub may be silent. */
export function timeoutSeconds(): number {
  return Math.max(0, Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT)) || DEFAULT_TIMEOUT_SECONDS;
}

export function hubCache(): string {
  const { HF_HUB_CACHE, HUGGINGFACE_HUB_CACHE } = process.env;
  return expanded(HF_HUB_CACHE || HUGGINGFACE_HUB_CACHE || join(home(), "hub"));
}

/** Whether the user has said where the hub's downloads belong, and has not said otherwise of moodcast's. */
export function prefersHubCache(): boolean {
  const { MOODCAST_CACHE, HF_HOME, HF_HUB_CACHE, HUGGINGFACE_HUB_CACHE } = process.env;
  return !MOODCAST_CACHE && Boolean(HF_HOME || HF_HUB_CACHE || HUGGINGFACE_HUB_CACHE);
}

function savedToken(): string {
  const { HF_TOKEN_PATH, HF_HUB_DISABLE_IMPLICIT_TOKEN } = process.env;
  if (isSet(HF_HUB_DISABLE_IMPLICIT_TOKEN)) return "";
  try {
    return readFileSync(expanded(HF_TOKEN_PATH || join(home(), "token")), "utf8");
  } catch {
    return "";
  }
}

/** `HF_TOKEN`, or else the one that `hf auth login` saved. Empty if there is neither. */
export function accessToken(): string {
  const token = (process.env.HF_TOKEN || process.env.HUGGING_FACE_HUB_TOKEN || savedToken()).trim();
  // The error of an unfit header would quote it.
  if (/^[!-~]*$/.test(token)) return token;
  throw new InputError(
    "The Hugging Face token holds a character that no token has. Set HF_TOKEN, or log in again.",
  );
}

/** The encoders that `recipes/` fine-tunes. docs/encoders.md describes their files. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { InputError } from "../../base/errors.js";
import { packagePath } from "../../base/package.js";
import type { BertConfig } from "./bert.js";
import type { EncoderIdentity } from "./index.js";
import { Safetensors } from "./safetensors.js";
import type { WindowSettings } from "./windows.js";

/** `accurate` has only adapters, for a larger encoder on the hub. */
export type ShippedEncoder = "english" | "multilingual" | "accurate";

export interface FineTunedSettings extends WindowSettings {
  /** The pretrained encoder that it started from. */
  base: EncoderIdentity;
  /** Whether the file holds only changes to the base's weights. */
  adapters: boolean;
  config: BertConfig;
  /** Each head's labels. */
  heads: Record<string, string[]>;
}

const RESTORE = 'Restore it with "git checkout models" in a clone, or else install moodcast again.';

const read = new Map<ShippedEncoder, Required<EncoderIdentity>>();

function readShipped(file: string): Buffer {
  const path = packagePath("models", "encoders", file);
  try {
    return readFileSync(path);
  } catch {
    throw new InputError(`${path}: this part of moodcast is missing or unreadable.\n${RESTORE}`);
  }
}

/** A shipped encoder with its weights. Its revision is their SHA-256. */
export function shippedEncoder(name: ShippedEncoder): Required<EncoderIdentity> {
  const known = read.get(name);
  if (known) return known;
  const weights = readShipped(`${name}.safetensors`);
  const revision = createHash("sha256").update(weights).digest("hex");
  if (!readShipped("SHA256SUMS").includes(`${revision}  ${name}.safetensors`)) {
    const path = packagePath("models", "encoders", `${name}.safetensors`);
    throw new InputError(`${path}: this encoder's file is damaged.\n${RESTORE}`);
  }
  const encoder = { name: `moodcast-${name}`, revision, weights };
  read.set(name, encoder);
  return encoder;
}

export function openFineTuned(weights: Uint8Array): { file: Safetensors; settings: FineTunedSettings } {
  const file = new Safetensors(weights, "The model's encoder");
  return { file, settings: JSON.parse(file.metadata.settings) };
}

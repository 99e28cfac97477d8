/** The encoders that `recipes/` fine-tunes. docs/encoders.md describes their files. */

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { InputError } from "../../base/errors.js";
import { packagePath } from "../../base/package.js";
import type { Fingerprints } from "../../text/fingerprints.js";
import type { BertConfig } from "./bert.js";
import type { EncoderIdentity, FineTunedIdentity } from "./identity.js";
import { Safetensors } from "./safetensors.js";
import type { WindowSettings } from "./window-settings.js";

/** `accurate` has only adapters, for a larger encoder on the hub. */
export const SHIPPED_ENCODERS = ["english", "multilingual", "accurate"] as const;
export type ShippedEncoder = (typeof SHIPPED_ENCODERS)[number];

export interface FineTunedSettings extends WindowSettings {
  /** The pretrained encoder that it started from. */
  base: EncoderIdentity;
  /** Whether the file holds only changes to the base's weights. */
  adapters: boolean;
  config: BertConfig;
  /** Each head's labels. */
  heads: Record<string, string[]>;
}

interface FineTuned {
  file: Safetensors;
  settings: FineTunedSettings;
}

const RESTORE = 'Restore it with "git checkout models" in a clone, or else install moodcast again.';

const identities = new Map<ShippedEncoder, FineTunedIdentity>();
const openedFiles = new WeakMap<Uint8Array, FineTuned>();

export function encoderPath(file: string): string {
  return packagePath("models", "encoders", file);
}

function readShipped(file: string): Buffer {
  const path = encoderPath(file);
  try {
    return readFileSync(path);
  } catch {
    throw new InputError(`${path}: this part of moodcast is missing or unreadable.\n${RESTORE}`);
  }
}

/** A shipped encoder. Its revision is the SHA-256 of its weights, which are read when first asked for. */
export function shippedEncoder(name: ShippedEncoder): FineTunedIdentity {
  const known = identities.get(name);
  if (known) return known;
  const file = `${name}.safetensors`;
  const sums = readShipped("SHA256SUMS").toString().split("\n");
  const revision = sums.find((line) => line.includes(file))?.split(" ")[0] ?? "";
  let weights: Uint8Array | undefined;
  const identity = {
    name: `moodcast-${name}`,
    revision,
    get weights(): Uint8Array {
      if (weights) return weights;
      const bytes = readShipped(file);
      if (createHash("sha256").update(bytes).digest("hex") !== revision)
        throw new InputError(`${encoderPath(file)}: this encoder's file is damaged.\n${RESTORE}`);
      weights = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
      return weights;
    },
  };
  identities.set(name, identity);
  return identity;
}

/** The texts that a shipped encoder was fine-tuned on. */
export function learnedByEncoder(name: ShippedEncoder): Fingerprints {
  return new Uint32Array(new Uint8Array(readShipped(`${name}.learned`)).buffer);
}

export function openFineTuned(weights: Uint8Array): FineTuned {
  const known = openedFiles.get(weights);
  if (known) return known;
  const file = new Safetensors(weights, "The model's encoder");
  const opened = { file, settings: JSON.parse(file.metadata.settings) };
  openedFiles.set(weights, opened);
  return opened;
}

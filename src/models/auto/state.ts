import type { SearchSettings } from "../../network/neighbours.js";
import type { Kernel } from "../../network/tuning.js";
import type { Blend, LinearState } from "../linear/predictor.js";
import { LINEAR_SETTINGS, type LinearSettings } from "../linear/settings.js";
import { SEARCH_SETTINGS } from "../network-settings.js";
import type { SettingSpecs } from "../settings.js";
import type { HeadWeights, SentenceWeights } from "./sentences.js";

export type AutoSettings = LinearSettings & SearchSettings & { transfer: boolean };

export const AUTO_SETTINGS: SettingSpecs<AutoSettings> = {
  ...LINEAR_SETTINGS,
  stories: {
    kind: "flag",
    default: true,
    about: "store the training stories, for similar, events, add and the neighbours of --explain",
  },
  transfer: {
    kind: "flag",
    default: true,
    about: "also learn from what the built-in models know of each word",
  },
  ...SEARCH_SETTINGS,
};

/** How the learners' scores become shares, and those a decision. */
export interface Rule {
  blend: Blend;
  /** The weight of each learner besides the words. */
  weights: Partial<Record<"sentences" | "head" | "pooled" | "network" | "lookalikes", number>>;
  /** The share above which each label applies. Rows with one label each have none. */
  thresholds?: number[];
}

/** A rule with the learners that need the model's stored vectors and stories. */
export interface ArchiveRule extends Rule {
  pooled?: HeadWeights;
  network?: Kernel;
}

/** The inherited rule leaves those out, so it serves a model that has lost its stories. */
export interface AutoState extends LinearState, Rule {
  withArchive?: ArchiveRule;
  sentences?: SentenceWeights;
  /** Built-ins only: tells a corpus that they were trained on from one that they can teach. */
  footprint?: Uint8Array;
}

import type { SearchSettings } from "../../network/neighbours.js";
import { SEARCH_SETTINGS } from "../network-settings.js";
import type { SettingSpecs } from "../settings.js";

export interface LinearSettings {
  cost?: number;
  sparsity?: number;
  layout?: boolean;
  features: number;
  stories: boolean;
}

export const LINEAR_SETTINGS: SettingSpecs<LinearSettings> = {
  cost: { kind: "number", min: 0.001, max: 1000, about: "the inverse of the L2 penalty" },
  sparsity: { kind: "number", min: 0, max: 10, about: "how much the L1 penalty takes from each weight" },
  layout: { kind: "flag", about: "also read the capitals, digits and punctuation of a text's opening" },
  features: {
    kind: "integer",
    min: 100,
    max: 10_000_000,
    default: 1_000_000,
    about: "the most words, phrases and character n-grams to store",
  },
  stories: { kind: "flag", default: false, about: "store the training stories, for similar, events and add" },
};

/** `linear` has no `transfer`, and searches its stories with the defaults. */
export type StackSettings = LinearSettings & Partial<SearchSettings> & { transfer?: boolean };

export const AUTO_SETTINGS: SettingSpecs<StackSettings> = {
  ...LINEAR_SETTINGS,
  stories: {
    kind: "flag",
    default: true,
    about: "store the training stories, for similar, events, add and the neighbours of --explain",
  },
  transfer: {
    kind: "flag",
    default: true,
    about: "also learn from the built-ins' forecasts and word weights",
  },
  ...SEARCH_SETTINGS,
};

/** Neighbours are found by Word Mover's Distance up to here. Past it, that would outlast the rest of training, and TF-IDF takes over. */
export const MOST_ROWS_FOR_WMD = 3000;

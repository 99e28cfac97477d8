/** Rules over a forecast's shares, such as `angry>0.5` or `angry+sad>=70% and haha<0.1`. */
import { InputError } from "../base/errors.js";
import { listed, shown } from "../corpus/faults.js";

interface Condition {
  /** Their shares are added. */
  labels: string[];
  comparison: string;
  threshold: number;
}

export interface Rule {
  /** As it was written. */
  text: string;
  /** All must hold. */
  conditions: Condition[];
}

const CONDITION = /^([^<>=]+)([<>]=?)\s*(\d+(?:\.\d+)?|\.\d+)\s*(%?)$/;
const COMPARISONS: Record<string, (share: number, threshold: number) => boolean> = {
  ">": (share, threshold) => share > threshold,
  ">=": (share, threshold) => share >= threshold,
  "<": (share, threshold) => share < threshold,
  "<=": (share, threshold) => share <= threshold,
};

function parseCondition(text: string, known: string[], refuse: (cause: string) => InputError): Condition {
  const [, sum, comparison, number, percent] = CONDITION.exec(text.trim()) ?? [];
  if (sum === undefined) {
    // An unquoted rule arrives as its label alone, since the shell takes the rest for a file to write.
    throw refuse('is not a label, > or <, and a share. Write it like "angry>0.5", with the quotes.');
  }
  const threshold = Number(number) / (percent ? 100 : 1);
  if (threshold > 1) throw refuse("has a share above 1. Write half as 0.5 or 50%.");
  if (![0, 1].some((share) => COMPARISONS[comparison](share, threshold))) {
    throw refuse("can never hold, as a share is from 0 to 1.");
  }
  // Slack has a reaction called "+1".
  const names = known.includes(sum.trim()) ? [sum] : sum.split("+");
  const labels = names.map((written) => {
    const name = written.trim();
    const label = known.includes(name) ? name : known.find((one) => one.toLowerCase() === name.toLowerCase());
    if (label === undefined) throw refuse(`names ${shown(name)}, but the labels are ${listed(known)}.`);
    return label;
  });
  return { labels: [...new Set(labels)], comparison, threshold };
}

/** `known` are the labels that a forecast may have. */
export function parseRules(texts: string[], known: string[]): Rule[] {
  if (texts.length === 0) throw new InputError('There is no rule. Give one, such as --alert "angry>0.5".');
  return [...new Set(texts)].map((text) => {
    const refuse = (cause: string): InputError => new InputError(`The rule ${shown(text)} ${cause}`);
    const parts = text.split(/(?<=[\d%])\s+and\s+/i);
    return { text: text.trim(), conditions: parts.map((part) => parseCondition(part, known, refuse)) };
  });
}

/** Undefined when the forecast lacks a label of the rule, as another language's model may. */
export function holds({ conditions }: Rule, shares: Record<string, number>): boolean | undefined {
  if (!conditions.every(({ labels }) => labels.every((label) => Object.hasOwn(shares, label))))
    return undefined;
  return conditions.every(({ labels, comparison, threshold }) => {
    const total = labels.reduce((sum, label) => sum + shares[label], 0);
    return COMPARISONS[comparison](total, threshold);
  });
}

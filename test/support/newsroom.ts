import { Random } from "../../src/compute/random.js";

export const LABELS = ["joy", "sad", "angry"];
const SYLLABLES = ["ba", "ko", "mi", "ru", "te", "lo", "na", "vi"];

/** A word that means nothing, and that no other number gives. */
export function coined(number: number) {
  return `z${[...number.toString(8).padStart(4, "0")].map((digit) => SYLLABLES[Number(digit)]).join("")}`;
}

export function onDay(day: number, hour = 12) {
  return new Date(Date.UTC(2025, 2, day, hour)).toISOString();
}

export function votesFor(top: string, count = 80) {
  return Object.fromEntries(LABELS.map((label) => [label, label === top ? count : count / 8]));
}

/** Stories about nothing in particular, spread over the first `days` of March 2025. */
export function background(count: number, days: number) {
  const random = new Random(count);
  return Array.from({ length: count }, (_, row) => ({
    id: `other-${row}`,
    time: onDay(1 + Math.floor((row * days) / count), row % 24),
    title: `The ${[0, 1, 2].map((word) => coined(3 * row + word)).join(" and the ")}`,
    text: "",
    votes: Object.fromEntries(LABELS.map((label) => [label, 20 + random.below(20)])),
  }));
}

export function coverage(name: string, day: number, top: string, titles: string[]) {
  return titles.map((title, row) => ({
    id: `${name}-${row}`,
    time: onDay(day, 6 + row),
    title,
    text: "",
    link: `https://example.org/${name}/${row}`,
    votes: votesFor(top),
  }));
}

export const FERRY = [
  "Ferry capsizes off Skerrow",
  "Skerrow ferry capsizes in storm, passengers missing",
  "Divers search Skerrow ferry for missing passengers",
  "Storm blamed as Skerrow mourns ferry passengers",
  "Captain of Skerrow ferry ignored storm warning",
];
export const TOLLS = [
  "Council doubles bridge tolls",
  "Drivers protest as council doubles tolls on the bridge",
  "Bridge toll protest blocks council offices",
  "Council defends bridge tolls to drivers",
];
export const OTTERS = [
  "Otter pups born at Fernby zoo",
  "Fernby zoo names its otter pups",
  "Crowds greet Fernby otter pups",
];

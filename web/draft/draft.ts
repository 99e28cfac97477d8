/** The draft, which outlives a reload. It stays out of the address, which browsers keep in their history and sync. */
import { useState } from "preact/hooks";

export interface Headline {
  /** Ties a forecast to it while others come and go. */
  key: number;
  text: string;
}

export interface Draft {
  headlines: Headline[];
  story: string;
}

export const MOST_HEADLINES = 6;
const STORAGE_KEY = "moodcast-draft";

let lastKey = 0;

export function headlineOf(text: string): Headline {
  return { key: ++lastKey, text };
}

export function letterOf(place: number): string {
  return String.fromCharCode(65 + place);
}

function storedDraft(): Draft {
  const [story = "", first = "", ...others]: string[] = JSON.parse(
    sessionStorage.getItem(STORAGE_KEY) ?? "[]",
  );
  return { headlines: [first, ...others].map(headlineOf), story };
}

function store({ story, headlines }: Draft): void {
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify([story, ...headlines.map(({ text }) => text)]));
  } catch {
    // Past the browser's quota, which is several times the limit of one text, the draft lives in the page alone.
  }
}

export function useDraft(): [Draft, (draft: Draft) => void] {
  const [draft, setDraft] = useState(storedDraft);
  const change = (changed: Draft): void => {
    store(changed);
    setDraft(changed);
  };
  return [draft, change];
}

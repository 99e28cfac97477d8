/** The languages that moodcast reads with no training. */
import type { Language } from "../text/language.js";

export const TASKS = ["reactions", "emotions", "topics", "sections"] as const;
export type BuiltInTask = (typeof TASKS)[number];

export interface LanguageSupport {
  encoder: "english" | "multilingual";
  /** @default all */
  tasks?: readonly BuiltInTask[];
}

/** Each row has a built-in for each of its tasks, such as `reactions-es`. */
export const LANGUAGES: Record<Language, LanguageSupport> = {
  en: { encoder: "english" },
  zh: { encoder: "multilingual" },
  es: { encoder: "multilingual" },
  pt: { encoder: "multilingual" },
  fr: { encoder: "multilingual" },
  de: { encoder: "multilingual" },
  it: { encoder: "multilingual" },
  ru: { encoder: "multilingual" },
  ar: { encoder: "multilingual" },
  hi: { encoder: "multilingual" },
  ja: { encoder: "multilingual" },
  ko: { encoder: "multilingual" },
  // Rated posts were at hand in these, but no news.
  mr: { encoder: "multilingual", tasks: ["emotions"] },
  ro: { encoder: "multilingual", tasks: ["emotions"] },
  sv: { encoder: "multilingual", tasks: ["emotions"] },
  uk: { encoder: "multilingual", tasks: ["emotions"] },
};

export function languagesFor(task: BuiltInTask): Language[] {
  return Object.keys(LANGUAGES).filter((language) => (LANGUAGES[language].tasks ?? TASKS).includes(task));
}

/** Apart from `windows.ts`, so that the package's public types do not need the tokenizer's. */
export interface WindowSettings {
  /** The most tokens in a window, with the tokenizer's own markers. */
  window: number;
  /** The rest of a longer text is left unread. @default no limit */
  mostWindows?: number;
  /** Starts every window. */
  prompt?: string;
  /** Patterns, and what replaces their matches, in turn. */
  replacements: [string, string][];
}

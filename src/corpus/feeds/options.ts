import type { Reporter } from "../../base/reporter.js";

export interface FeedOptions {
  /** Given to every article, such as the topic of these feeds. */
  label?: string;
  /** A JSON Lines or Parquet corpus to add to. Articles that it already has are not fetched or returned. */
  out?: string;
  /**
   * Whether to read each entry's page for the whole story.
   * @default true
   */
  follow?: boolean;
  /**
   * Seconds between two requests to one host.
   * @default 1
   */
  delay?: number;
  /**
   * Seconds that one request may take.
   * @default 20
   */
  timeout?: number;
  /** Ends the run. The articles already written stay. */
  signal?: AbortSignal;
  reporter?: Reporter;
}

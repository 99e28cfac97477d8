import { MoodcastError } from "../../base/errors.js";

/** Why a page was not fetched, as a clause for a message. */
export class FetchError extends MoodcastError {
  /** Whether asking again might help. */
  readonly isTransient: boolean;

  constructor(message: string, isTransient: boolean = false) {
    super(message);
    this.isTransient = isTransient;
  }
}

import type { Reporter } from "../base/reporter.js";
import { printable } from "../corpus/faults.js";
import { bar } from "./terminal.js";

/** Quick work should not flash a bar. */
const QUIET_START_MS = 400;
const REDRAW_MS = 100;
/** A log file gets a line now and then, since it cannot redraw one. */
const LOG_LINE_MS = 5000;
const ERASE_LINE = "\r\u001b[2K";

/** A pace measured over less time than this is mostly start-up. */
const PACE_MS = 1500;
const LONG_JOB_MS = 8000;

function duration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 90) return `${seconds} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** Writes notes, warnings and a progress bar to standard error. */
class TerminalReporter implements Reporter {
  /** Said once, of a job that has long to go. */
  tipForLongJobs: string | undefined;
  /** The first report of the activity in hand, from which its pace is measured. */
  #start = { activity: "", done: 0, time: 0 };
  #lastDrawn: number | undefined;
  #barIsShowing = false;

  note(message: string): void {
    this.clear();
    process.stderr.write(`${message.split("\n").map(printable).join("\n")}\n`);
  }

  warn(message: string): void {
    this.note(`warning: ${message}`);
  }

  fail(message: string): void {
    this.note(`error: ${message}`);
  }

  progress(activity: string, done: number, total?: number): void {
    const now = performance.now();
    if (activity !== this.#start.activity || done < this.#start.done)
      this.#start = { activity, done, time: now };
    this.#lastDrawn ??= now + QUIET_START_MS;
    if (done === total) this.clear();
    if (done === total || now < this.#lastDrawn) return;
    const { isTTY, columns } = process.stderr;
    if (now - this.#lastDrawn < (isTTY ? REDRAW_MS : LOG_LINE_MS)) return;
    this.#lastDrawn = now;
    const amount = total ? `${bar(done / total, 24)} ${Math.floor((100 * done) / total)}%` : String(done);
    const elapsed = now - this.#start.time;
    const left =
      total && elapsed > PACE_MS ? (elapsed * (total - done)) / (done - this.#start.done) : Number.NaN;
    if (this.tipForLongJobs && (total ? left : elapsed) > LONG_JOB_MS) {
      this.note(this.tipForLongJobs);
      this.tipForLongJobs = undefined;
    }
    const line = printable(
      `${activity} ${amount}${Number.isFinite(left) ? `, about ${duration(left)} left` : ""}`,
    );
    process.stderr.write(isTTY ? ERASE_LINE + line.slice(0, (columns || 80) - 1) : `${line}\n`);
    this.#barIsShowing = isTTY;
  }

  /** Takes the bar off the screen, to make way for other output. */
  clear(): void {
    if (this.#barIsShowing) process.stderr.write(ERASE_LINE);
    this.#barIsShowing = false;
  }
}

export const terminalReporter: TerminalReporter = new TerminalReporter();

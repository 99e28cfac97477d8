/** How sure a forecast is. The explorer imports this too, so that it and the command agree. */

/** Fitted to forecasts of rows that the model had not learned. */
export interface Calibration {
  /** A logistic regression's intercept, and its slopes on `certaintyFeatures`. */
  confidence: number[];
  /** Rising forecast shares. Between them, `below` and `above` are interpolated. */
  knots: number[];
  /** What to add to a forecast share's angle, for each end of its interval. */
  below: number[];
  above: number[];
}

export type Interval = [low: number, high: number];

interface Judged {
  emotions: Record<string, number>;
  confidence: number | null;
  intervals: Record<string, Interval> | null;
}

/** How often a real share falls inside its interval. */
export const COVERAGE = 0.8;
const STEPS = 1000;
const LEAST_SHARE = 1e-4;
/** A normal distribution's 80th percentile, over the width of its central 80%. */
const CLEAR_GAP = 0.8416 / 2.5631;

/** A share's error is about the same size anywhere on this scale, the arcsine of its root. */
export function toAngle(share: number): number {
  return Math.asin(Math.sqrt(Math.min(1, share)));
}

function toShare(angle: number): number {
  return Math.sin(Math.max(0, Math.min(Math.PI / 2, angle))) ** 2;
}

/** Rounded outwards to three decimals. It always holds the forecast itself. */
export function intervalBetween(share: number, below: number, above: number): Interval {
  const angle = toAngle(share);
  return [
    Math.floor(Math.min(share, toShare(angle + below)) * STEPS) / STEPS,
    Math.min(1, Math.ceil(Math.max(share, toShare(angle + above)) * STEPS) / STEPS),
  ];
}

export function intervalOf({ knots, below, above }: Calibration, share: number): Interval {
  let right = 0;
  while (right < knots.length - 1 && knots[right] < share) right++;
  const left = Math.max(0, right - 1);
  const along = left === right ? 0 : Math.min(1, (share - knots[left]) / (knots[right] - knots[left]));
  return intervalBetween(
    share,
    below[left] + along * (below[right] - below[left]),
    above[left] + along * (above[right] - above[left]),
  );
}

/** The top share's log odds, and the log of its ratio to the next. */
export function certaintyFeatures(shares: ArrayLike<number>): number[] {
  let [top, next] = [LEAST_SHARE, LEAST_SHARE];
  for (let label = 0; label < shares.length; label++) {
    next = Math.max(next, Math.min(top, shares[label]));
    top = Math.max(top, shares[label]);
  }
  return [Math.log(top / Math.max(LEAST_SHARE, 1 - top)), Math.log(top / next)];
}

/** To three decimals, and never certain. */
export function confidenceOf({ confidence }: Calibration, shares: ArrayLike<number>): number {
  const [odds, lead] = certaintyFeatures(shares);
  const chance = 1 / (1 + Math.exp(-(confidence[0] + confidence[1] * odds + confidence[2] * lead)));
  return Math.min(STEPS - 1, Math.round(chance * STEPS)) / STEPS;
}

/** Whether the leading label is likelier to lose than to win. */
export function tooClose({ confidence }: Pick<Judged, "confidence">): boolean {
  return confidence !== null && confidence < 0.5;
}

/**
 * The labels whose real shares would stand in the forecast order four times in five, clearest first.
 * Null if either forecast has no intervals.
 */
export function differ(one: Judged, other: Judged): string[] | null {
  const [ones, others] = [one.intervals, other.intervals];
  if (!ones || !others) return null;
  const clarityOf = (label: string): number =>
    Math.abs(one.emotions[label] - other.emotions[label]) /
    Math.hypot(ones[label][1] - ones[label][0], others[label][1] - others[label][0]);
  // A few points between two small shares may be real, and still change no one's choice of headline.
  const matters = (label: string): boolean => Math.abs(one.emotions[label] - other.emotions[label]) >= 0.05;
  return Object.keys(ones)
    .filter((label) => Object.hasOwn(others, label) && matters(label) && clarityOf(label) > CLEAR_GAP)
    .sort((a, b) => clarityOf(b) - clarityOf(a));
}

/** How sure a forecast is: the chance that its top label wins, and where each real share will fall. */

/** Fitted to forecasts of rows that the model had not learned. */
export interface Calibration {
  /** A logistic regression's intercept, and its slopes on the top share's log odds and on its lead over the next. */
  confidence: number[];
  /** Rising forecast shares. Between them, an interval's ends are interpolated. */
  knots: number[];
  low: number[];
  high: number[];
}

/** The scores that a method reports of rows that it held out. */
import { mean } from "../../compute/arrays.js";
import { hitsTop, pearson } from "../../metrics/agreement.js";

export interface ValidationScores {
  acc1: number;
  ap: number;
}

/** Scores on training rows that were held out from the model that predicted them. */
export interface Validation extends ValidationScores {
  /** How rows were held out, in words. */
  scheme: string;
  n: number;
  prior: ValidationScores;
  /** The scores on the same rows of the built-in that the model started from. */
  builtIn?: ValidationScores & { model: string };
}

type Matrix = readonly ArrayLike<number>[];

/** `actual` has each row's true shares or votes. */
export function scoreForecasts(forecasts: Matrix, actual: Matrix): ValidationScores {
  return {
    acc1: mean(forecasts.map((shares, row) => hitsTop(shares, actual[row]))),
    ap: mean(forecasts.map((shares, row) => pearson(shares, actual[row]))),
  };
}

export function validationOf(
  scheme: string,
  forecasts: Matrix,
  actual: Matrix,
  prior: ArrayLike<number>,
): Validation {
  const constant = actual.map(() => prior);
  return {
    scheme,
    n: actual.length,
    ...scoreForecasts(forecasts, actual),
    prior: scoreForecasts(constant, actual),
  };
}

/** How far one document's predicted shares lie from its true shares. */

/** Keeps the divergence finite where a model gives a voted label no share at all. */
const LEAST_SHARE = 1e-12;

/** Kullback–Leibler divergence of `predicted` from `actual`, in nats. */
export function klDivergence(predicted: ArrayLike<number>, actual: ArrayLike<number>): number {
  let divergence = 0;
  for (let at = 0; at < actual.length; at++) {
    if (actual[at] > 0)
      divergence += actual[at] * Math.log(actual[at] / Math.max(predicted[at], LEAST_SHARE));
  }
  return divergence;
}

/** Jensen–Shannon divergence, in bits. */
export function jsDivergence(predicted: ArrayLike<number>, actual: ArrayLike<number>): number {
  const middle: number[] = new Array(actual.length);
  for (let at = 0; at < middle.length; at++) middle[at] = (actual[at] + predicted[at]) / 2;
  return (klDivergence(middle, actual) + klDivergence(middle, predicted)) / (2 * Math.LN2);
}

/** The cosine of the angle between two vectors, or 0 if either is zero. */
export function cosine(left: ArrayLike<number>, right: ArrayLike<number>): number {
  let product = 0;
  let leftSquares = 0;
  let rightSquares = 0;
  for (let at = 0; at < left.length; at++) {
    product += left[at] * right[at];
    leftSquares += left[at] ** 2;
    rightSquares += right[at] ** 2;
  }
  return product === 0 ? 0 : product / Math.sqrt(leftSquares * rightSquares);
}

/** The non-zero entries of a vector. */
export interface SparseVector {
  columns: number[];
  values: number[];
}

/** Many sparse vectors in flat arrays. Row `r` is the entries from `starts[r]` up to `starts[r + 1]`. */
export interface SparseRows {
  width: number;
  starts: Int32Array;
  columns: Int32Array;
  values: Float32Array;
}

/** How often each id occurs, by rising id. */
export function tally(ids: ArrayLike<number>): SparseVector {
  const columns: number[] = [];
  const values: number[] = [];
  for (const id of new Int32Array(ids).sort()) {
    if (columns.at(-1) === id) values[values.length - 1]++;
    else {
      columns.push(id);
      values.push(1);
    }
  }
  return { columns, values };
}

/** Scales in place. A zero vector stays as it is. */
export function scaleToUnitLength(values: number[] | Float32Array): void {
  let squares = 0;
  for (let at = 0; at < values.length; at++) squares += values[at] * values[at];
  const factor = squares > 0 ? 1 / Math.sqrt(squares) : 0;
  for (let at = 0; at < values.length; at++) values[at] *= factor;
}

/** `mostEntries` bounds the rows' total length, so that no more than one row is ever held as lists. */
export function stackRows(
  count: number,
  width: number,
  mostEntries: number,
  rowAt: (row: number) => SparseVector,
): SparseRows {
  const starts = new Int32Array(count + 1);
  const columns = new Int32Array(mostEntries);
  const values = new Float32Array(mostEntries);
  for (let row = 0; row < count; row++) {
    const vector = rowAt(row);
    columns.set(vector.columns, starts[row]);
    values.set(vector.values, starts[row]);
    starts[row + 1] = starts[row] + vector.columns.length;
  }
  return { width, starts, columns: columns.slice(0, starts[count]), values: values.slice(0, starts[count]) };
}

export function sparseRow({ starts, columns, values }: SparseRows, row: number): SparseVector {
  const [start, end] = [starts[row], starts[row + 1]];
  return {
    columns: Array.from(columns.subarray(start, end)),
    values: Array.from(values.subarray(start, end)),
  };
}

/** The same matrix by columns: for a matrix of texts and words, the inverted index. */
export function transposeRows({ width, starts, columns, values }: SparseRows): SparseRows {
  const turned: SparseRows = {
    width: starts.length - 1,
    starts: new Int32Array(width + 1),
    columns: new Int32Array(columns.length),
    values: new Float32Array(values.length),
  };
  for (const column of columns) turned.starts[column + 1]++;
  for (let column = 0; column < width; column++) turned.starts[column + 1] += turned.starts[column];
  const next = turned.starts.slice();
  for (let row = 0; row < turned.width; row++) {
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      turned.columns[next[columns[at]]] = row;
      turned.values[next[columns[at]]++] = values[at];
    }
  }
  return turned;
}

/** Adds each row's dot product with `query` to its score, given the rows' inverted index. */
export function addDotProducts(
  scores: Float32Array,
  { starts, columns: owners, values }: SparseRows,
  query: SparseVector,
): void {
  for (let entry = 0; entry < query.columns.length; entry++) {
    const word = query.columns[entry];
    const weight = query.values[entry];
    for (let at = starts[word], end = starts[word + 1]; at < end; at++)
      scores[owners[at]] += weight * values[at];
  }
}

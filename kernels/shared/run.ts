/** An address read as an array, with no header and no bounds check. */
@unmanaged
export class Run<T> {
  @inline
  @operator("[]")
  get(index: i32): T {
    return load<T>(this.at(index));
  }

  @inline
  @operator("[]=")
  set(index: i32, value: T): void {
    store<T>(this.at(index), value);
  }

  @inline
  at(index: i32): usize {
    return changetype<usize>(this) + ((index as usize) << alignof<T>());
  }

  /** The SIMD register that starts at `index`. */
  @inline
  lanes(index: i32): v128 {
    return v128.load(this.at(index));
  }

  @inline
  setLanes(index: i32, lanes: v128): void {
    v128.store(this.at(index), lanes);
  }
}

/** What an array is until it has been laid out or attached. */
export function unplaced<T>(): Run<T> {
  return changetype<Run<T>>(0);
}

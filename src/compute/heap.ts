import { readFileSync } from "node:fs";
import { InputError, MoodcastError } from "../base/errors.js";
import { packagePath } from "../base/package.js";

const PAGE_BYTES = 65_536;
const MOST_PAGES = 65_536;
const CACHE_LINE_BYTES = 64;

interface ArrayType<View> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): View;
}

const compiled = new Map<string, WebAssembly.Module>();

/** Node sets aside about 10 GB of addresses for each memory, however little of it is used. */
function reserveMemory(): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: 1, maximum: MOST_PAGES, shared: true });
  } catch (cause) {
    throw new MoodcastError(
      "The limit on virtual memory leaves no room for WebAssembly, which reserves far more than it uses.\n" +
        'Lift it with "ulimit -v unlimited", and limit resident memory instead, as cgroups do.',
      { cause },
    );
  }
}

/**
 * WebAssembly memory for the SIMD kernels. An array's `byteOffset` is the address a kernel takes.
 * The memory is shared, so arrays stay valid when it grows and other threads can work on it.
 * Nothing is freed until the whole heap is; `slice()` copies a result out.
 */
export class Heap {
  readonly memory: WebAssembly.Memory;
  // The first page belongs to the kernels' constants.
  #used: number = PAGE_BYTES;

  /** Given another thread's `memory`, the heap may run kernels on it but must not allocate. */
  constructor(memory?: WebAssembly.Memory) {
    this.memory = memory ?? reserveMemory();
  }

  /** A zeroed array that starts on a cache line. A kernel may read up to a line past its end. */
  allocate<View>(type: ArrayType<View>, length: number): View {
    const address = this.#used;
    const end = address + Math.ceil((length * type.BYTES_PER_ELEMENT) / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
    const needed = Math.ceil((end + CACHE_LINE_BYTES) / PAGE_BYTES);
    if (needed > MOST_PAGES) {
      throw new InputError(
        "This job needs more than the 4 GB that a kernel can address. Use fewer rows or smaller settings.",
      );
    }
    const held = this.memory.buffer.byteLength / PAGE_BYTES;
    if (needed > held) this.memory.grow(needed - held);
    this.#used = end;
    return new type(this.memory.buffer, address, length);
  }

  copy<View extends { set(values: ArrayLike<number>): void }>(
    type: ArrayType<View>,
    values: ArrayLike<number>,
  ): View {
    const view = this.allocate(type, values.length);
    view.set(values);
    return view;
  }

  /** The functions of `kernels/NAME/index.ts`, working on this heap. */
  kernel<Exports>(name: string): Exports {
    let module = compiled.get(name);
    if (!module) {
      module = new WebAssembly.Module(readFileSync(packagePath("dist", "kernels", `${name}.wasm`)));
      compiled.set(name, module);
    }
    return new WebAssembly.Instance(module, { env: { memory: this.memory } }).exports as Exports;
  }
}

/** Rounds a row's length up to whole SIMD registers. */
export function padToLanes(length: number, lanes: number = 4): number {
  return Math.ceil(length / lanes) * lanes;
}

/** The safetensors format: a length, a JSON index of that length, then the numbers. */
import { InputError } from "../../base/errors.js";

export interface Tensor<Values = Float32Array> {
  shape: number[];
  values: Values;
}

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

const LENGTH_BYTES = 8;

function fromHalf(bits: number): number {
  const exponent = (bits >> 10) & 0x1f;
  const fraction = (bits & 0x3ff) / 1024;
  return (
    (bits & 0x8000 ? -1 : 1) * (exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15))
  );
}

const DECODERS: Record<string, (bytes: ArrayBuffer) => Float32Array> = {
  F32: (bytes: ArrayBuffer): Float32Array => new Float32Array(bytes),
  F16: (bytes: ArrayBuffer): Float32Array => Float32Array.from(new Uint16Array(bytes), fromHalf),
  BF16: (bytes: ArrayBuffer): Float32Array =>
    new Float32Array(Uint32Array.from(new Uint16Array(bytes), (bits) => bits << 16).buffer),
};

export class Safetensors {
  readonly metadata: Record<string, string>;
  readonly #origin: string;
  readonly #index: Record<string, Entry>;
  readonly #data: Uint8Array;

  /** `origin` names the file in messages. */
  constructor(file: Uint8Array, origin: string) {
    this.#origin = origin;
    try {
      const bytes = Buffer.from(file.buffer, file.byteOffset, file.length);
      const start = LENGTH_BYTES + Number(bytes.readBigUInt64LE());
      const { __metadata__ = {}, ...index } = JSON.parse(bytes.toString("utf8", LENGTH_BYTES, start));
      [this.metadata, this.#index, this.#data] = [__metadata__, index, bytes.subarray(start)];
    } catch {
      throw this.#damaged();
    }
  }

  has(name: string): boolean {
    return Object.hasOwn(this.#index, name);
  }

  /** A view of the tensor's bytes, as they are stored. */
  bytes(name: string): Tensor<Uint8Array> {
    if (!this.has(name)) throw this.#lacks(name);
    const { shape, data_offsets: offsets } = this.#index[name];
    if (offsets[1] > this.#data.length) throw this.#damaged();
    return { shape, values: this.#data.subarray(...offsets) };
  }

  floats(name: string): Tensor {
    const { shape, values } = this.bytes(name);
    const decode = DECODERS[this.#index[name].dtype];
    if (!decode) throw this.#lacks(name);
    return { shape, values: decode(new Uint8Array(values).buffer) };
  }

  #lacks(name: string): InputError {
    return new InputError(
      `${this.#origin}: it has no floating-point weights named ${name}. Use a BERT or RoBERTa encoder's file.`,
    );
  }

  #damaged(): InputError {
    return new InputError(
      `${this.#origin}: this is not a whole safetensors file. Download or copy it again.`,
    );
  }
}

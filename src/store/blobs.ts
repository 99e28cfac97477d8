/** Takes plain data apart into named blobs, and puts it together again. */

const ARRAY_TYPES = {
  Int8Array,
  Uint8Array,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
};

/** Stands in the JSON for a value that has a blob of its own. */
interface Pointer {
  $parcel: string;
  type: keyof typeof ARRAY_TYPES | "json";
}

const ROOT = "model";
/** A long list gets its own blob, so that adding to it leaves the others' bytes unchanged. */
const LONG_LIST = 64;

function isPointer(value: object): value is Pointer {
  return "$parcel" in value && typeof value.$parcel === "string" && "type" in value;
}

/** Blobs are named by their path in the data, such as `model/vectors/values`. */
export function pack(data: object): Map<string, Uint8Array> {
  const blobs = new Map<string, Uint8Array>();
  const detach = (value: unknown, path: string): unknown => {
    if (typeof value !== "object" || value === null) return value;
    if (ArrayBuffer.isView(value)) {
      blobs.set(path, new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
      const [type] = Object.entries(ARRAY_TYPES).find(([, array]) => value instanceof array) ?? [];
      return { $parcel: path, type };
    }
    if (!Array.isArray(value)) {
      return Object.fromEntries(
        Object.entries(value).map(([key, field]) => [
          key,
          detach(field, `${path}/${encodeURIComponent(key)}`),
        ]),
      );
    }
    if (value.length < LONG_LIST || value.some((item) => typeof item === "object")) {
      return value.map((item, index) => detach(item, `${path}/${index}`));
    }
    blobs.set(path, Buffer.from(JSON.stringify(value)));
    return { $parcel: path, type: "json" };
  };
  blobs.set(ROOT, Buffer.from(JSON.stringify(detach(data, ROOT))));
  return blobs;
}

/** `fetch` returns a blob in a buffer of its own, which a typed array then uses as it is. Only `wanted` blobs are fetched. */
export function unpack(fetch: (name: string) => ArrayBufferLike, wanted?: RegExp): unknown {
  const textOf = (name: string): string => Buffer.from(fetch(name)).toString();
  return JSON.parse(textOf(ROOT), (_key: string, value: unknown): unknown => {
    if (typeof value !== "object" || value === null || !isPointer(value)) return value;
    if (wanted?.test(value.$parcel) === false) return undefined;
    if (value.type === "json") return JSON.parse(textOf(value.$parcel));
    return new ARRAY_TYPES[value.type](fetch(value.$parcel) as ArrayBuffer);
  });
}

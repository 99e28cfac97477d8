/** Copies the files of `onnxruntime-web` that Node needs into `dist/`, so that users need not install the rest. */
import { copyFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { packagePath, requireDependency } from "../src/base/package.js";

/** This package's `.js` files are modules, so the CommonJS one is renamed. */
const FILES: Record<string, string> = {
  "ort.node.min.js": "ort.node.min.cjs",
  "ort-wasm-simd-threaded.mjs": "ort-wasm-simd-threaded.mjs",
  "ort-wasm-simd-threaded.wasm": "ort-wasm-simd-threaded.wasm",
};

const source = dirname(requireDependency.resolve("onnxruntime-web"));
const target = packagePath("dist", "onnxruntime-web");
mkdirSync(target, { recursive: true });
for (const [name, copy] of Object.entries(FILES)) copyFileSync(join(source, name), join(target, copy));

// Prints the vector of one text, made in the setting that the first argument names.
import Module from "node:module";
import { isMainThread, Worker } from "node:worker_threads";
import { register } from "tsx/esm/api";

register();
const [setting, text] = process.argv.slice(2);
const { E5_SMALL, openEncoder } = await import("../../src/vectors/encoder/index.ts");

if (setting === "portable") {
  const { require } = Module.prototype;
  Module.prototype.require = function (name) {
    return require.call(this, name === "onnxruntime-node" ? "a-package-that-is-not-installed" : name);
  };
}

if (setting === "workers" && isMainThread) {
  for (let count = 0; count < 3; count++) new Worker(new URL(import.meta.url), { argv: [setting, text] });
} else {
  const encoder = await openEncoder(E5_SMALL);
  const native = Object.keys(Module._cache).some((path) => path.includes("onnxruntime-node"));
  console.log(JSON.stringify({ native, vector: [...(await encoder.encode([text]))] }));
}

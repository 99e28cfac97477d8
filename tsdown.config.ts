import { defineConfig } from "tsdown";

export default defineConfig({
  entry: {
    index: "src/index.ts",
    cli: "src/cli/main.ts",
    cluster: "src/cluster/index.ts",
    trainer: "src/server/training/main.ts",
    worker: "src/worker.ts",
  },
  platform: "node",
  target: "node20",
  fixedExtension: false,
  dts: false,
  outputOptions: {
    codeSplitting: {
      // Node pays by the file at start-up, so all that one forecast imports goes into two.
      groups: [
        {
          name: "forecasting",
          test: /src[\\/](api[\\/]load|models[\\/](auto|learners[\\/]ngrams)[\\/]index)\.ts$/,
          priority: 1,
        },
        { name: "terminal", test: /src[\\/]cli[\\/](program|commands[\\/]predict)\.ts$/ },
      ],
    },
  },
  // The kernels, the types and the explorer have their own build steps and folders under dist/.
  clean: ["dist/*.js"],
});

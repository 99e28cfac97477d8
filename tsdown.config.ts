import license from "rollup-plugin-license";
import { defineConfig } from "tsdown";
import { lazyNgrams } from "./scripts/lazy-ngrams.ts";

export default defineConfig({
  entry: {
    index: "src/index.ts",
    cli: "src/cli/main.ts",
    cluster: "src/cluster/index.ts",
    trainer: "src/server/training/main.ts",
    worker: "src/worker.ts",
    detector: "src/text/detector.ts",
    "date-parser": "src/corpus/values/date-parser.ts",
  },
  platform: "node",
  target: "node20",
  fixedExtension: false,
  dts: false,
  // Libraries whose packages are far larger than what is used of them are development dependencies, and so bundled.
  deps: {
    onlyBundle: false,
    // A bundled library may need another version of a package than moodcast does.
    alwaysBundle: (_: string, importer?: string): boolean => importer?.includes("node_modules") ?? false,
  },
  plugins: [lazyNgrams, license({ thirdParty: { output: "dist/THIRD-PARTY-NOTICES.txt" } })],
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

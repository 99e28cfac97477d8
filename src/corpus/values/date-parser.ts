/** An entry of the build, so that `times.ts` can load it at the moment of need. */
export * from "chrono-node/en";

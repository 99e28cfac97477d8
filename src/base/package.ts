import { createRequire } from "node:module";
import { dirname, join } from "node:path";

/** Loads a CommonJS dependency at the moment of need, from code that cannot await. */
export const requireDependency: NodeJS.Require = createRequire(import.meta.url);

const ROOT: string = dirname(requireDependency.resolve("moodcast/package.json"));

/** The path of a file shipped in this package, whether the caller runs from `src/` or `dist/`. */
export function packagePath(...segments: string[]): string {
  return join(ROOT, ...segments);
}

/** The same for one of the build's entries, which holds a bundled library. */
export function requireEntry(name: string): ReturnType<NodeJS.Require> {
  return requireDependency(packagePath("dist", `${name}.js`));
}

export const VERSION: string = requireDependency("moodcast/package.json").version;

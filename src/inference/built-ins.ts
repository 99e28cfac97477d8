import { packagePath } from "../base/package.js";
import type { ModelData } from "../models/contract.js";
import { readModelFile } from "../store/model-file.js";
import type { Language } from "../text/language.js";

const FAST_BUILT_INS = ["reactions-en", "reactions-zh", "emotions-en", "emotions-zh", "topics-en"] as const;

type FastBuiltIn = (typeof FAST_BUILT_INS)[number];
export type BuiltInTask = "reactions" | "emotions" | "topics";
export type BuiltInName = FastBuiltIn | `${FastBuiltIn}-accurate`;

/** A model as a task takes it. A built-in travels by name, and is read only where it is needed. */
export type ModelSource = ModelData | BuiltInName;

export const BUILT_IN_NAMES: readonly BuiltInName[] = FAST_BUILT_INS.flatMap((name) => [
  name,
  `${name}-accurate` as const,
]);

const opened = new Map<BuiltInName, ModelData>();

export function isBuiltIn(name: string): name is BuiltInName {
  return (BUILT_IN_NAMES as readonly string[]).includes(name);
}

/** The variant that uses a sentence encoder, if `accurate` asks for it. */
export function variantOf(name: BuiltInName, accurate: boolean = false): BuiltInName {
  const withEncoder = `${name}-accurate`;
  return accurate && isBuiltIn(withEncoder) ? withEncoder : name;
}

/** A task's built-ins, each with its language. */
export function builtInsFor(task: BuiltInTask): [Language, BuiltInName][] {
  return FAST_BUILT_INS.filter((name) => name.startsWith(`${task}-`)).map((name) => [
    name.slice(task.length + 1) as Language,
    name,
  ]);
}

export function builtInPath(name: BuiltInName): string {
  return packagePath("models", `${name}.moodcast`);
}

export function dataOf(source: ModelSource): ModelData {
  if (typeof source !== "string") return source;
  const data = opened.get(source) ?? readModelFile(builtInPath(source));
  opened.set(source, data);
  return data;
}

/** The built-ins that a new model in these languages can learn from. */
export function teachersFor(languages: readonly Language[]): ModelData[] {
  return FAST_BUILT_INS.filter((name) => languages.some((language) => name.endsWith(`-${language}`))).map(
    dataOf,
  );
}

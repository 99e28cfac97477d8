/** Which methods a comparison runs, and with which settings. */
import { InputError } from "../base/errors.js";
import type { Method } from "../models/contract.js";
import { METHOD_NAMES, methodNamed } from "../models/registry.js";
import { resolveSettings, type SettingValue, type SettingValues } from "../models/settings.js";

/** One setting and the values to try for it. */
export interface SettingSweep {
  key: string;
  values: SettingValue[];
}

export interface EntryOptions {
  /** Their names, or `["all"]`. The prior is always added. @default every reader-emotion method */
  methods?: string[];
  /** Each applies to the methods that have its key. */
  settings?: SettingValues;
  /** Run the methods that have this setting once for each value. */
  sweep?: SettingSweep;
}

/** One row of a comparison. */
export interface MethodEntry {
  method: string;
  /** The method's name, with the swept value if there is one: `plda topics=40`. */
  name: string;
  /** The method in one line. */
  summary: string;
  swept?: SettingValue;
  settings: SettingValues;
}

/** The wanted methods and the prior. Starting the slowest first keeps every thread busy, and changes no result. */
async function methodsOf(wanted?: string[]): Promise<(Method & { name: string })[]> {
  const names = new Set([
    ...(wanted ?? ["all"]).flatMap((name) => (name === "all" ? METHOD_NAMES : name)),
    "prior",
  ]);
  const methods = await Promise.all(
    Array.from(names, async (name) => ({ ...(await methodNamed(name)), name })),
  );
  return methods
    .filter(({ forPosts }) => wanted || !forPosts)
    .sort((a, b) => (b.slowness ?? 0) - (a.slowness ?? 0));
}

/** Checks every name and value, so that no mistake waits for a method to train. */
export async function entriesOf({ methods, settings = {}, sweep }: EntryOptions): Promise<MethodEntry[]> {
  const loaded = await methodsOf(methods);
  const specs = loaded.map((method) => method.settings);
  const keys = [...new Set(specs.flatMap(Object.keys))].sort();
  const unknown = [...Object.keys(settings), ...(sweep ? [sweep.key] : [])].find(
    (key) => !keys.includes(key),
  );
  if (unknown !== undefined) {
    const valid = keys.length > 0 ? `Their settings are ${keys.join(", ")}.` : "They take none.";
    throw new InputError(`None of the methods has a setting "${unknown}". ${valid}`);
  }
  if (sweep && (sweep.values.length === 0 || Object.hasOwn(settings, sweep.key))) {
    throw new InputError(
      `Give ${sweep.key} its values in the sweep and nowhere else, as in --sweep topics=40,80.`,
    );
  }
  return loaded.flatMap(({ name: method, summary }, at): MethodEntry[] => {
    const own = Object.fromEntries(Object.entries(settings).filter(([key]) => Object.hasOwn(specs[at], key)));
    const checked = (given: SettingValues): SettingValues => resolveSettings(method, specs[at], given);
    if (!sweep || !Object.hasOwn(specs[at], sweep.key))
      return [{ method, name: method, summary, settings: checked(own) }];
    const values = new Set(sweep.values.map((value) => checked({ [sweep.key]: value })[sweep.key]));
    return Array.from(values, (swept) => ({
      method,
      name: `${method} ${sweep.key}=${swept}`,
      summary,
      swept,
      settings: checked({ ...own, [sweep.key]: swept }),
    }));
  });
}

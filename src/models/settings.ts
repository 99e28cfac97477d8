/** A method declares its `--set` keys as data, so checking and help are written once. */
import { InputError } from "../base/errors.js";

export type SettingValue = number | string | boolean;
export type SettingValues = Record<string, SettingValue | undefined>;

/** A setting without a default is chosen by the method, from the data. */
export type SettingSpec = { about: string } & (
  | { kind: "integer" | "number"; min: number; max: number; default?: number }
  | { kind: "choice"; choices: readonly string[]; default?: string }
  | { kind: "flag"; default?: boolean }
);

export type SettingSpecs<Settings> = { readonly [Key in keyof Settings]-?: SettingSpec };

/** What a setting accepts, in words. */
function describeRange(spec: SettingSpec): string {
  if (spec.kind === "flag") return "true or false";
  if (spec.kind === "choice") return `one of ${spec.choices.join(", ")}`;
  return `${spec.kind === "integer" ? "a whole number" : "a number"} from ${spec.min} to ${spec.max}`;
}

/** As `--set` takes them: `k=20 sigma=0.2`. */
export function describeSettings(settings: SettingValues): string {
  const rounded = (value?: SettingValue): SettingValue | undefined =>
    typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value;
  return Object.entries(settings)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${rounded(value)}`)
    .join(" ");
}

/** Values may come as text, as they do from a command line. */
function parse(spec: SettingSpec, given: SettingValue): SettingValue | undefined {
  const text = String(given).trim().toLowerCase();
  if (spec.kind === "flag") return text === "true" || text === "false" ? text === "true" : undefined;
  if (spec.kind === "choice") return spec.choices.find((choice) => choice.toLowerCase() === text);
  const value = text === "" ? Number.NaN : Number(text);
  const fits = value >= spec.min && value <= spec.max && (spec.kind === "number" || Number.isInteger(value));
  return fits ? value : undefined;
}

/** Checks the given values and fills in the defaults. `owner` names the method in messages. */
export function resolveSettings<Settings>(
  owner: string,
  specs: SettingSpecs<Settings>,
  given: SettingValues = {},
): Settings {
  const declared: [string, SettingSpec][] = Object.entries(specs);
  const unknown = Object.keys(given).find((key) => !Object.hasOwn(specs, key));
  if (unknown !== undefined) {
    const valid =
      declared.length > 0 ? `Its settings are ${Object.keys(specs).join(", ")}.` : "It takes none.";
    throw new InputError(`${owner} has no setting "${unknown}". ${valid}`);
  }
  const resolved: SettingValues = {};
  for (const [key, spec] of declared) {
    const wanted = given[key] ?? spec.default;
    if (wanted === undefined) continue;
    resolved[key] = parse(spec, wanted);
    if (resolved[key] === undefined) {
      throw new InputError(`${owner}'s setting ${key} must be ${describeRange(spec)}, not "${wanted}".`);
    }
  }
  return resolved as Settings;
}

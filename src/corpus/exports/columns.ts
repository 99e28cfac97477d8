/** Recognises a known export by its columns, and finds each role's column in it. */
import { type Column, firstFilled, type Schema } from "../columns/column.js";
import type { Role } from "../columns/names.js";
import { ENVELOPE, pathReader } from "../columns/path.js";
import type { VoteColumns } from "../columns/votes.js";
import { DECODERS, flattenRichText } from "../values/markup.js";
import { FACEBOOK_REACTIONS, type Field, KNOWN_EXPORTS, type KnownExport } from "./known.js";

export class ExportColumns {
  readonly known: KnownExport;
  /** The path of the object that wraps each post. */
  readonly root: string[];
  readonly #schema: Schema;

  constructor(known: KnownExport, root: string[], schema: Schema) {
    this.known = known;
    this.root = root;
    this.#schema = schema;
  }

  get isMatch(): boolean {
    return this.known.signature.every((condition) => {
      const [paths, pattern] = condition.split("=");
      const [column] = this.#findAll(paths.split("|"));
      if (!column || !pattern) return column !== undefined;
      const expected = new RegExp(`^(?:${pattern})$`);
      return column.samples.some((value) => typeof value !== "object" && expected.test(String(value)));
    });
  }

  get ignored(): Column[] {
    return this.#findAll(this.known.ignored ?? []);
  }

  /** Nothing where the role is better found by name, as when someone has added a column for it. */
  columnFor(role: Exclude<Role, "label">): Column | undefined {
    const columns = (this.known[role] ?? []).flatMap((field) => this.#columnOf(field) ?? []);
    const own = this.#schema.find(role);
    const isAdded = own?.samples.some((value) => typeof value !== "object");
    if (isAdded && !columns.some(({ name }) => name === own?.name)) return undefined;
    const filled = columns.filter(({ samples }) => samples.length > 0);
    const named = filled.length > 0 ? filled : columns.filter(({ name }) => this.#schema.find(name));
    if (columns.length === 0) return undefined;
    // A field that is rare, or lies deep, may first come long after the rows that were sampled.
    const name = named.map((column) => column.name).join(", else ");
    return {
      ...this.#schema.derive(name, firstFilled(columns)),
      first: named[0]?.name,
      isUnseen: named.length === 0,
    };
  }

  votes(): VoteColumns | undefined {
    for (const template of this.known.votes ?? []) {
      const [all] = this.#findAll([template]);
      if (!template.includes("{}")) return all && { all };
      const each = FACEBOOK_REACTIONS.flatMap((label) =>
        this.#findAll([template.replace("{}", label)]).map((column): [string, Column] => [label, column]),
      );
      if (each.length > 1) return { each };
    }
    return undefined;
  }

  #fullPath(path: string): string {
    return path.startsWith(ENVELOPE) ? path : [...this.root, path].join(".");
  }

  #findAll(paths: string[]): Column[] {
    return paths.flatMap((path) => this.#schema.find(this.#fullPath(path)) ?? []);
  }

  #columnOf(field: Field): Column | undefined {
    const [path, markup] = (typeof field === "string" ? field : field.name).split(":");
    const name = this.#fullPath(path);
    const found = typeof field === "string" ? this.#schema.find(name) : field;
    if (!found && this.#schema.isTable) return undefined;
    const read = found?.read ?? pathReader(name);
    const decode = DECODERS[markup];
    return this.#schema.derive(typeof field === "string" ? (found?.name ?? name) : path, (row) => {
      const value = flattenRichText(read(row));
      return decode && typeof value === "string" ? decode(value) : value;
    });
  }
}

export function recogniseColumns(
  schema: Schema,
  candidates: KnownExport[] = KNOWN_EXPORTS,
): ExportColumns | undefined {
  return candidates
    .flatMap((known) => {
      const roots = [[], ...(known.wrappers ?? []).map((wrapper) => wrapper.split("."))];
      return roots.map((root) => new ExportColumns(known, root, schema));
    })
    .find(({ isMatch }) => isMatch);
}

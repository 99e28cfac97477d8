import type { Row } from "../formats/rows.js";
import type { ReadOptions } from "../options.js";
import { MOST_FIELDS, Schema } from "./column.js";
import { describeLayout } from "./description.js";
import { chooseLayout, type Layout } from "./layout.js";

/** How many rows are looked at to learn what a column holds. */
export const SAMPLE_ROWS = 200;

/** Chooses a table's layout once. JSON rows may bring a new field at any point, and then it chooses again. */
export class LayoutFinder {
  readonly #name: string;
  readonly #header: string[] | undefined;
  readonly #options: ReadOptions;
  readonly #keys = new Set<string>();
  #sample: Row[] = [];
  #layout: Layout | undefined;
  #description: string | undefined;

  constructor(name: string, header: string[] | undefined, options: ReadOptions) {
    this.#name = name;
    this.#header = header;
    this.#options = options;
  }

  layoutFor(rows: Row[]): Layout {
    const novel = this.#header ? [] : rows.filter((row) => this.#bringsKeys(row));
    if (this.#layout && novel.length === 0) return this.#layout;
    this.#sample = this.#sample.concat(this.#layout ? [] : rows.slice(0, SAMPLE_ROWS), novel);
    const schema = new Schema(this.#header ?? [...this.#keys], this.#sample, this.#header !== undefined);
    this.#layout = chooseLayout(schema, this.#options);
    const description = describeLayout(this.#layout, schema.columns);
    if (description && description !== this.#description)
      this.#options.reporter?.note(`${this.#name}: ${description}`);
    this.#description = description;
    return this.#layout;
  }

  #bringsKeys({ values }: Row): boolean {
    const known = this.#keys.size;
    for (const key in values) if (!this.#keys.has(key) && this.#keys.size < MOST_FIELDS) this.#keys.add(key);
    return this.#keys.size > known;
  }
}

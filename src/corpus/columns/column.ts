import { listed, RowError, shown } from "../faults.js";
import type { Row } from "../formats/rows.js";
import { isPresent, isRecord } from "../validate.js";
import { foldName } from "./names.js";
import { childOf, ENVELOPE, pathReader } from "./path.js";

/** A table's column, or a field of JSON rows. A nested field has a name like `user.name`. */
export interface Column {
  name: string;
  /** The name from which its role is guessed: the same, less the objects that wrap the whole post. */
  key: string;
  /** Where it reads the first of several columns that has a value: the name of the first. */
  first?: string;
  /** Its position in a table. */
  index?: number;
  /** Set for a known export's field that no row has had so far. */
  isUnseen?: boolean;
  read(row: Row): unknown;
  /** Its values in the first rows, blanks left out. */
  samples: unknown[];
}

/** Rows that each bring new keys must not make the search for columns endless. */
export const MOST_FIELDS = 1000;
const MOST_INNER_FIELDS = 200;
const DEEPEST_FIELD = 8;

function fieldReader(key: string): Column["read"] {
  if (key in Object.prototype) return ({ values }) => childOf(values, key);
  return ({ values }) => (values as Record<string, unknown>)[key];
}

/** The columns of a file, as its first rows show them. */
export class Schema {
  readonly columns: Column[];
  readonly isTable: boolean;
  readonly #rows: Row[];
  readonly #byName: Map<string, Column>;

  /** `names` are a table's header, or the keys at the top of JSON rows. */
  constructor(names: string[], rows: Row[], isTable: boolean) {
    this.#rows = rows;
    this.isTable = isTable;
    this.columns = isTable ? this.#tableColumns(names) : this.#fieldColumns(names);
    const lastFirst = this.columns.toReversed();
    this.#byName = new Map([
      ...lastFirst.map((column) => [foldName(column.name), column] as const),
      ...lastFirst.map((column) => [column.name, column] as const),
    ]);
  }

  /** A column that is computed from the rows. */
  derive(name: string, read: Column["read"]): Column {
    return { name, key: name, read, samples: this.#rows.map(read).filter(isPresent) };
  }

  /** The column of this name in any spelling, or the field at this path if some row has it. */
  find(path: string): Column | undefined {
    const listed = this.#byName.get(path) ?? this.#byName.get(foldName(path));
    if (listed && !path.startsWith(ENVELOPE)) return listed;
    const column = this.isTable ? undefined : this.derive(path, pathReader(path));
    return column?.samples.length ? column : undefined;
  }

  #tableColumns(header: string[]): Column[] {
    return header.slice(0, MOST_FIELDS).flatMap((name, index) => {
      return name === "" ? [] : { ...this.derive(name, ({ values }) => (values as unknown[])[index]), index };
    });
  }

  /** Level by level, so that it is the deepest fields that the limit leaves out. */
  #fieldColumns(keys: string[]): Column[] {
    let level = keys.map((key) => this.derive(key, fieldReader(key)));
    const columns = [...level];
    for (let depth = 1; depth < DEEPEST_FIELD; depth++) {
      level = level.flatMap(({ name, read, samples }) => {
        const room = Math.min(MOST_INNER_FIELDS, 2 * MOST_FIELDS - columns.length);
        const inner = [...new Set(samples.filter(isRecord).flatMap(Object.keys))]
          .slice(0, room)
          .map((key) => this.derive(`${name}.${key}`, (row) => childOf(read(row), key)));
        columns.push(...inner);
        return inner;
      });
    }
    return columns;
  }
}

/** Reads the first of the columns that has a value in the row. */
export function firstFilled(columns: Column[]): Column["read"] {
  return (row) => {
    for (const column of columns) {
      const value = column.read(row);
      if (isPresent(value)) return value;
    }
    return undefined;
  };
}

export function namesOf(columns: Column[]): string {
  return listed(columns.map(({ name }) => name));
}

export function noSuchColumn(name: string, { columns }: Schema, flag?: string): RowError {
  const purpose = flag ? ` for --${flag}` : "";
  return new RowError(`there is no column ${shown(name)}${purpose}.\nChoose among ${namesOf(columns)}.`);
}

/** A file's first rows, and the choices of how to read it. Posts and My audience share it. */
import "./column-picker.css";
import type { JSX } from "preact";
import type { Columns } from "../../src/server/schemas/training.js";
import type { FilePreview } from "../api.js";
import { optionWanted } from "../messages.js";

const ROLES = {
  text: "Text",
  title: "Title",
  time: "Time",
  author: "Author",
  audience: "Audience",
  link: "Link",
  id: "Id",
  label: "Label",
};
export type Role = keyof typeof ROLES;

interface Props {
  preview: FilePreview;
  /** What the user has chosen so far. The server chooses the rest. */
  columns: Columns;
  roles: Role[];
  /** Whether the file is to be learned from, and so needs reactions. */
  hasVotes?: boolean;
  onChange(columns: Columns): void;
}

interface ChoiceProps {
  name: string;
  value?: string;
  /** Values with their names. */
  options: [string, string][];
  /** Whether the file cannot be read without it. */
  isWanted: boolean;
  onChange(value: string): void;
}

const NO_COLUMN = "none";
const ENCODINGS: [string, string][] = [
  ["utf-8", "UTF-8"],
  ["windows-1252", "Western (Windows)"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
  ["windows-1256", "Arabic"],
  ["gb18030", "Chinese (GB)"],
  ["big5", "Chinese (Big5)"],
  ["shift_jis", "Japanese"],
  ["euc-kr", "Korean"],
  ["utf-16le", "UTF-16"],
];
export const DATE_ORDERS: [NonNullable<Columns["dateOrder"]>, string][] = [
  ["dmy", "Day first"],
  ["mdy", "Month first"],
];
const DECIMAL_MARKS: [string, string][] = [
  [".", "1,234.5"],
  [",", "1.234,5"],
];

function Choice({ name, value, options, isWanted, onChange }: ChoiceProps): JSX.Element {
  const isListed = options.some(([option]) => option === value);
  return (
    <label>
      {name}
      <select
        value={isListed ? value : ""}
        aria-invalid={isWanted}
        onChange={({ currentTarget }) => onChange(currentTarget.value)}
      >
        {!isListed && (
          <option value="" disabled>
            {value ?? (isWanted ? "Choose…" : "Automatic")}
          </option>
        )}
        {options.map(([option, label]) => (
          <option key={option} value={option}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

function namesFor(role: Role | "votes", chosen: Columns): string[] {
  return [chosen[role] ?? []].flat();
}

function Votes({ preview, columns, onChange }: Props): JSX.Element | null {
  const votes = namesFor("votes", { ...preview.chosen, ...columns }).filter((name) => name !== NO_COLUMN);
  const offered = preview.columns.filter(({ name, counts }) => counts || votes.includes(name));
  const toggle = (name: string): void => {
    const changed = votes.includes(name) ? votes.filter((other) => other !== name) : [...votes, name];
    onChange({ ...columns, votes: changed.length > 0 ? changed : [NO_COLUMN] });
  };
  if (offered.length === 0) return null;
  return (
    <fieldset class="ticks">
      <legend>Reactions to learn</legend>
      {offered.map(({ name }) => (
        <label key={name}>
          <input type="checkbox" checked={votes.includes(name)} onChange={() => toggle(name)} />
          {name}
        </label>
      ))}
    </fieldset>
  );
}

/** The columns that are read come first, each under its role. */
function FirstRows({ preview, columns, roles }: Props): JSX.Element | null {
  const chosen = { ...preview.chosen, ...columns };
  const order = [...roles.slice(0, 2), "votes" as const, ...roles.slice(2)];
  const shown = preview.columns
    .map((column) => ({
      ...column,
      role: order.find((role) => namesFor(role, chosen).includes(column.name)),
    }))
    .sort(
      (a, b) =>
        (a.role ? order.indexOf(a.role) : order.length) - (b.role ? order.indexOf(b.role) : order.length),
    );
  const depth = Math.max(0, ...shown.map(({ samples }) => samples.length));
  if (shown.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section class="scrolling" tabIndex={0} aria-label="The first rows">
      <table class="first-rows">
        <thead>
          <tr>
            {shown.map(({ name, role }) => (
              <th key={name} scope="col" class={role ? undefined : "quiet"}>
                <span class="eyebrow">{role === "votes" ? "Reaction" : role ? ROLES[role] : "Not read"}</span>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {Array.from({ length: depth }, (_, row) => (
            <tr key={row}>
              {shown.map(({ name, role, samples }) => (
                <td key={name} class={role ? undefined : "quiet"} dir="auto" title={samples[row]}>
                  {samples[row]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function ColumnPicker(props: Props): JSX.Element {
  const { preview, columns, roles, hasVotes, onChange } = props;
  const chosen = { ...preview.chosen, ...columns };
  const wanted = optionWanted(preview.problem);
  const names = preview.columns.map(({ name }): [string, string] => [name, name]);
  // With another sheet, header or encoding, the columns have other names.
  const { sheet, encoding, header } = columns;
  const set = (changes: Columns): void => {
    const renames = "sheet" in changes || "encoding" in changes || "header" in changes;
    onChange({ ...(renames ? { sheet, encoding, header } : columns), ...changes });
  };
  const choose = (role: Role, name: string): void => {
    // Naming the text turns off the search for a title, so the one that was found is named with it.
    const title = chosen.title === name ? NO_COLUMN : chosen.title;
    set(role === "text" ? { text: [name], title } : { [role]: name });
  };
  const choice = (option: keyof Columns, name: string, options: [string, string][]): JSX.Element => (
    <Choice
      name={name}
      value={chosen[option] as string | undefined}
      options={options}
      isWanted={wanted === option}
      onChange={(value) => set({ [option]: value })}
    />
  );

  return (
    <div class="column-picker">
      {names.length > 0 && (
        <div class="fields">
          {roles.map((role) => (
            <Choice
              key={role}
              name={ROLES[role]}
              value={namesFor(role, chosen).join(" + ") || (preview.problem ? undefined : NO_COLUMN)}
              options={[[NO_COLUMN, "None"], ...names]}
              isWanted={wanted === role}
              onChange={(name) => choose(role, name)}
            />
          ))}
        </div>
      )}
      {hasVotes && <Votes {...props} />}
      <FirstRows {...props} />
      <div class="fields">
        {preview.sheets.length > 1 &&
          choice(
            "sheet",
            "Sheet",
            preview.sheets.map((name) => [name, name]),
          )}
        {preview.sheets.length === 0 && choice("encoding", "Encoding", ENCODINGS)}
        {choice("dateOrder", "Dates", DATE_ORDERS)}
        {hasVotes && choice("decimalMark", "Numbers", DECIMAL_MARKS)}
        <label class="tick">
          <input
            type="checkbox"
            checked={header === false}
            onChange={() => set({ header: header === false ? undefined : false })}
          />
          The first row is data, not names
        </label>
      </div>
    </div>
  );
}

import { listed } from "../faults.js";
import { type Column, namesOf } from "./column.js";
import type { Layout } from "./layout.js";
import { holdsCounts } from "./votes.js";

/** The choice in words, or nothing when every column has its role's own name and there was none to make. */
export function describeLayout(
  { known, votes, clock, text, time, kept: _, ...rest }: Layout,
  columns: Column[],
): string | undefined {
  const each = votes && "each" in votes ? votes.each : [];
  const chosen = Object.entries({
    text,
    time: [time, clock],
    ...rest,
    votes: votes && "all" in votes ? votes.all : [],
  })
    .map(([role, choice]) => ({
      role,
      sources: [choice].flat().filter((column): column is Column => !!column && !column.isUnseen),
    }))
    .filter(({ sources }) => sources.length > 0);
  const isPlain = each.length === 0 && chosen.every(({ role, sources }) => namesOf(sources) === role);
  if (isPlain && !known) return undefined;
  const parts = chosen.map(
    ({ role, sources }) =>
      `${role} from ${listed(
        sources.map(({ name }) => name),
        120,
      )}`,
  );
  if (known) parts.unshift(`recognised as ${known.name}`);
  if (each.length === 0) return `${parts.join("; ")}.`;

  const [labels, counts] = [listed(each.map(([label]) => label)), each.map(([, column]) => column)];
  parts.push(
    labels === namesOf(counts) ? `votes from ${labels}` : `votes for ${labels} from ${namesOf(counts)}`,
  );
  const used = new Set([...counts, ...chosen.flatMap(({ sources }) => sources)].map(({ name }) => name));
  const leftOut = known ? [] : columns.filter((column) => !used.has(column.name) && holdsCounts(column));
  return `${parts.join("; ")}.${leftOut.length > 0 ? ` Counts left out: ${namesOf(leftOut)}.` : ""}`;
}

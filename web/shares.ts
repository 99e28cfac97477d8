/** Amounts by label: votes, counts or shares. */
export type Amounts = Record<string, number>;
/** Each label's colour, in the order in which labels are drawn. */
export type Palette = Map<string, string>;

export function totalOf(amounts: Amounts): number {
  return Object.values(amounts).reduce((sum, amount) => sum + amount, 0);
}

export function sharesOf(amounts: Amounts): Amounts {
  const total = totalOf(amounts) || 1;
  return Object.fromEntries(Object.entries(amounts).map(([label, amount]) => [label, amount / total]));
}

/** Largest first. */
export function ranked(amounts: Amounts): [label: string, amount: number][] {
  return Object.entries(amounts).sort((a, b) => b[1] - a[1]);
}

export function topOf(amounts: Amounts): string {
  return ranked(amounts)[0][0];
}

export function sumOf(rows: readonly Amounts[]): Amounts {
  const totalFor = (label: string): number => rows.reduce((sum, row) => sum + row[label], 0);
  return Object.fromEntries(Object.keys(rows[0] ?? {}).map((label) => [label, totalFor(label)]));
}

/** The mean of rows of shares. */
export function meanOf(rows: readonly Amounts[]): Amounts {
  return sharesOf(sumOf(rows));
}

/** A stored story without votes has a forecast in their place. */
export function sharesOfStory({ votes, forecast }: { votes: Amounts; forecast?: Amounts }): Amounts {
  return forecast ?? sharesOf(votes);
}

export function hasVotes({ votes }: { votes: Amounts }): boolean {
  return totalOf(votes) > 0;
}

/** Undefined where every amount is 0, as for a story with neither votes nor a forecast. */
export function leaderOf(amounts: Amounts): string | undefined {
  return totalOf(amounts) > 0 ? topOf(amounts) : undefined;
}

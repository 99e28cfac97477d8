/** Some stories of the period, and their kin in the period before. */
export interface Part {
  current: number[];
  previous: number[];
}

export interface NamedPart extends Part {
  /** An event's id. */
  id?: string;
  /** An event's title, or a section. */
  name: string;
  /** The address of the story that gives an event its title. */
  link?: string;
}

/** Splits both periods by a name for each story. The part with the most stories in the period comes first. */
export function splitBy(whole: Part, nameOf: (story: number) => string | undefined): NamedPart[] {
  const parts = new Map<string, NamedPart>();
  for (const period of ["current", "previous"] as const) {
    for (const story of whole[period]) {
      const name = nameOf(story);
      if (name === undefined) continue;
      const part = parts.get(name) ?? { name, current: [], previous: [] };
      parts.set(name, part);
      part[period].push(story);
    }
  }
  return [...parts.values()].sort((a, b) => b.current.length - a.current.length);
}

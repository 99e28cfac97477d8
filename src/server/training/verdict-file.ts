/** A verdict as it is kept beside its model. It holds no story's words, so that removing a story leaves none behind. */
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { writeAtomically } from "../../base/atomic-file.js";
import { referenceTo } from "../../network/stories.js";
import { textAt } from "../../text/text-list.js";
import { Verdict } from "../schemas/training.js";
import type { ServedFile } from "../served-file.js";

type Miss = Verdict["misses"][number];

interface VerdictFile {
  /** Of the model's file, when the verdict was given. */
  stamp: string;
  verdict: Omit<Verdict, "misses">;
  /** Each with its story's place in the model. */
  misses: (Pick<Miss, "predicted" | "actual"> & { story: number })[];
}

export function verdictPathOf(modelPath: string): string {
  return modelPath.replace(/\.moodcast$/, ".verdict.json");
}

/** Survives a move of the folder, and a copy that keeps the files' times. */
function stampOf(path: string): string {
  const { size, mtimeMs } = statSync(path);
  return `${size} ${Math.floor(mtimeMs)}`;
}

export async function saveVerdict(served: ServedFile, { misses, ...verdict }: Verdict): Promise<void> {
  const stamp = stampOf(served.path);
  const { stories } = (await served.current()).data;
  const placed = misses.flatMap(({ title, predicted, actual }) => {
    const story = stories?.ids.findLastIndex((_, at) => textAt(stories.headlines, at) === title) ?? -1;
    return story < 0 ? [] : { story, predicted, actual };
  });
  const content: VerdictFile = { stamp, verdict, misses: placed };
  await writeAtomically(verdictPathOf(served.path), (draft) => writeFileSync(draft, JSON.stringify(content)));
}

/** Undefined for a model that has none, such as one that was copied in. */
export async function readVerdict(served: ServedFile): Promise<Verdict | undefined> {
  try {
    const { stamp, verdict, misses }: VerdictFile = JSON.parse(
      readFileSync(verdictPathOf(served.path), "utf8"),
    );
    const { stories } = (await served.current()).data;
    // A change may have moved the stories from their places.
    if (stamp !== stampOf(served.path)) return Verdict.parse({ ...verdict, misses: [], outdated: true });
    const named = stories ? misses.map((miss) => ({ ...miss, ...referenceTo(stories, miss.story) })) : [];
    return Verdict.parse({ ...verdict, misses: named });
  } catch {
    return undefined;
  }
}

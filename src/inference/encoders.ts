/** Downloads a model's encoder in the calling thread, where the user can see the progress. */
import type { Reporter } from "../base/reporter.js";
import type { Source } from "../compute/task.js";
import { type Document, fullText } from "../corpus/document.js";
import { languageOf } from "../text/language.js";
import { dataOf, type ModelSource } from "./built-ins.js";
import { type Routes, routedLanguages, sourceFor, sourcesOf } from "./routes.js";

/** Told by name for a built-in, so that its file is not read before a text needs it. */
function mayDownload(source: ModelSource): boolean {
  return typeof source === "string" ? source.endsWith("-accurate") : source.info.encoder !== undefined;
}

/** The same batches, each once the encoders that its languages need are on this machine. */
export async function* withEncodersFetched(
  batches: Source<readonly Document[]>,
  tables: readonly Routes[],
  reporter: Reporter,
): AsyncGenerator<readonly Document[]> {
  const waiting = new Set(
    tables
      .filter(({ fast }) => !fast)
      .flatMap(sourcesOf)
      .filter(mayDownload),
  );
  for await (const batch of batches) {
    for (let row = 0; waiting.size > 0 && row < batch.length; row++) {
      const language = languageOf(fullText(batch[row]), routedLanguages(tables[0]));
      for (const routes of tables) {
        const source = sourceFor(routes, language);
        const encoder = waiting.delete(source) && dataOf(source).info.encoder;
        if (!encoder) continue;
        const { fetchEncoder } = await import("../vectors/encoder/index.js");
        await fetchEncoder(encoder, { folder: routes.encoderFolder, reporter });
      }
    }
    yield batch;
  }
}

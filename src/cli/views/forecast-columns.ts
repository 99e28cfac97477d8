/** A forecast as a row of a spreadsheet. */
import { fullText } from "../../corpus/document.js";
import { dataOf, type ModelSource } from "../../inference/built-ins.js";
import { routedLabels, routedLanguages, sourceFor, sourcesOf } from "../../inference/routes.js";
import type { Side } from "../../inference/side-by-side.js";
import type { Forecast } from "../../models/forecast.js";
import { languageOf } from "../../text/language.js";
import type { Column } from "../joined.js";
import type { TextInput } from "../texts.js";

/** The labels of the models that these texts will reach. A pipe's later rows are unknown, so they may reach any. */
export async function answeringLabels(sides: readonly Side[], texts: TextInput): Promise<string[]> {
  const labels: string[] = [];
  for (const routes of new Set(sides.map((side) => side.routes))) {
    const [sources, languages] = [sourcesOf(routes), routedLanguages(routes)];
    const reached = new Set<ModelSource>();
    const rows =
      sources.length > 1 &&
      (await texts.preview((batch) => {
        for (const document of batch)
          reached.add(sourceFor(routes, languageOf(fullText(document), languages)));
      }));
    labels.push(...routedLabels(routes, rows ? sources.filter((source) => reached.has(source)) : sources));
  }
  return [...new Set(labels)];
}

export function forecastColumns(
  labels: string[],
  sides: readonly Side[],
  explain: boolean,
): Column<Forecast>[] {
  const field = (
    name: "id" | "top" | "reason" | "model" | "language" | "audience" | "confidence",
  ): Column<Forecast> => ({
    name,
    cell: (row) => row[name],
  });
  const isNamed = sides.some(({ name, routes }) => name || routes.byLanguage);
  const knowsAudiences = sides.some(({ routes }) => dataOf(routes.fallback).info.audiences);
  return [
    field("id"),
    field("top"),
    { name: "labels", cell: (row) => row.labels.join("|") },
    // The prior's shares would skew a column's mean.
    ...labels.map(
      (name): Column<Forecast> => ({
        name,
        isNumber: true,
        cell: (row) => (row.top === null ? null : row.emotions[name]),
      }),
    ),
    field("reason"),
    ...(isNamed ? [field("model")] : []),
    ...(explain ? [{ name: "evidence", cell: (row: Forecast) => JSON.stringify(row.evidence) }] : []),
    field("language"),
    ...(knowsAudiences ? [field("audience")] : []),
    { ...field("confidence"), isNumber: true },
    ...labels.flatMap((label) =>
      ["low", "high"].map(
        (end, at): Column<Forecast> => ({
          name: `${label}:${end}`,
          isNumber: true,
          cell: (row) => row.intervals?.[label]?.[at],
        }),
      ),
    ),
  ];
}

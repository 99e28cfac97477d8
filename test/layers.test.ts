import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

/** Top to bottom. A file may import from its own line and those below it. */
const LAYERS = [
  ["cli", "server", "cluster", "worker", "tasks"],
  ["index", "api"],
  ["report"],
  ["evaluate", "watch"],
  ["posts"],
  ["inference"],
  ["store"],
  ["models"],
  ["network"],
  ["transport"],
  ["vectors"],
  ["corpus"],
  ["text", "metrics", "compute"],
  ["base"],
];

function depthOf(file: string) {
  const part = relative("src", file)
    .split(sep)[0]
    .replace(/\.[jt]s$/, "");
  return LAYERS.findIndex((layer) => layer.includes(part));
}

function importsOf(file: string) {
  return ts
    .preProcessFile(readFileSync(file, "utf8"))
    .importedFiles.filter(({ fileName }) => fileName.startsWith("."))
    .map(({ fileName }) => join(dirname(file), fileName).replace(/js$/, "ts"));
}

const sources = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".ts"))
  .map((file) => join("src", file));

test("every source file belongs to a layer", () => {
  expect(sources.length).toBeGreaterThan(0);
  expect(sources.filter((file) => depthOf(file) < 0)).toEqual([]);
});

test("imports point only down the layers", () => {
  const upward = sources.flatMap((file) =>
    importsOf(file)
      .filter((imported) => depthOf(imported) < depthOf(file))
      .map((imported) => `${file} imports ${imported}`),
  );
  expect(upward).toEqual([]);
});

test("no file imports itself by way of others, even for a type", () => {
  const circles: string[] = [];
  const done = new Set<string>();
  const visit = (file: string, path: string[]) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(" → "));
    if (path.includes(file) || done.has(file)) return;
    for (const imported of importsOf(file)) visit(imported, [...path, file]);
    done.add(file);
  };
  for (const file of sources) visit(file, []);
  expect(circles).toEqual([]);
});

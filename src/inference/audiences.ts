import { InputError } from "../base/errors.js";
import { audienceFinder } from "../models/audiences.js";
import { dataOf } from "./built-ins.js";
import type { Routes } from "./routes.js";

const NAMES_LISTED = 60;

/** A row's unknown audience gets the average, but one that was asked for by name is a mistake. */
export function checkAudiences(routes: Routes, names: readonly string[]): void {
  if (names.length === 0) return;
  const { audiences = [] } = dataOf(routes.fallback).info;
  const find = audienceFinder(audiences);
  const unknown = names.find((audience) => !find({ audience }));
  if (unknown === undefined) return;
  const listed = audiences.slice(0, NAMES_LISTED).map(({ name }) => name);
  const rest = audiences.length - listed.length;
  throw new InputError(
    audiences.length > 0
      ? `The model does not know the audience "${unknown}". It knows ${listed.join(", ")}${rest > 0 ? ` and ${rest} more` : ""}.`
      : `The model knows no audiences, so it cannot forecast for "${unknown}". Train it on a file with a column such as page or outlet.`,
  );
}

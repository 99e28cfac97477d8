import { describe } from "vitest";
import { testStoredForecasts } from "../support/released-models.js";

describe("a file of format-2 with an encoder", () =>
  testStoredForecasts("format-2", "encoder-forecasts.json"));

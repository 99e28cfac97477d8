import { beforeAll, test } from "vitest";
import type { Server } from "../support/server.js";
import { DESK, expectAccessible, open, PHONE } from "./support.js";
import { serveHostileModel, tour } from "./tour.js";

let server: Server;

beforeAll(async () => {
  server = await serveHostileModel();
});

test.each([
  ["light", 1440, DESK],
  ["dark", 1440, DESK],
  ["light", 390, PHONE],
  ["dark", 390, PHONE],
] as const)(
  "%s at %i px, the keyboard reaches every view, which is accessible, fits, and shows a script as text",
  async (colorScheme, _, screen) => {
    await open(`${server.url}/#draft?model=papers`, { colorScheme, ...screen });
    await tour(expectAccessible);
  },
);

import { execFile } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, rmSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { predict } from "moodcast";
import { expect, test } from "vitest";
import { packagePath } from "../../src/base/package.js";
import { scratchPath } from "../support/files.js";

const HEADLINE = "Three children die in a house fire";

/** A copy of the package, with every dependency but the runtimes of ONNX, as where the native one has no binary. */
function installed() {
  const root = scratchPath("moodcast");
  for (const part of ["package.json", "bin", "dist", "models"])
    cpSync(packagePath(part), join(root, part), { recursive: true, dereference: true });
  mkdirSync(join(root, "node_modules"));
  for (const name of readdirSync(packagePath("node_modules"))) {
    if (!/^onnxruntime-(node|web)$/.test(name))
      symlinkSync(packagePath("node_modules", name), join(root, "node_modules", name));
  }
  const run = (...args: string[]) =>
    promisify(execFile)(process.execPath, [join(root, "bin", "moodcast.js"), ...args]).catch(
      (failure) => failure,
    );
  return { run, english: join(root, "models", "encoders", "english.safetensors") };
}

test("without the native runtime, the portable one gives nearly the same forecast", async () => {
  const { stdout, stderr } = await installed().run("predict", HEADLINE, "--format", "jsonl");
  const [{ emotions, model }] = await predict([HEADLINE]);
  expect(stderr).toBe("");
  expect(JSON.parse(stdout)).toMatchObject({
    model,
    emotions: Object.fromEntries(
      Object.entries(emotions).map(([label, share]) => [label, expect.closeTo(share, 1)]),
    ),
  });
});

test("a damaged or missing shipped encoder is named with its remedy, and --fast does without it", async () => {
  const { run, english } = installed();
  const refusal = (cause: string) => ({
    code: 2,
    stderr: expect.stringMatching(
      new RegExp(`^error: .*english.safetensors: .*${cause}.*\n.*install moodcast again.\n$`),
    ),
  });
  truncateSync(english, 1_000_000);
  expect(await run("predict", HEADLINE)).toMatchObject(refusal("damaged"));
  rmSync(english);
  expect(await run("predict", HEADLINE)).toMatchObject(refusal("missing"));
  expect((await run("predict", HEADLINE, "--fast")).stdout).toContain("sad");
});

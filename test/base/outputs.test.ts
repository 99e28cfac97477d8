import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  chownSync,
  linkSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { changeModelFile, load, train, writeVectors } from "moodcast";
import { expect, test } from "vitest";
import { Random } from "../../src/compute/random.js";
import { moodcast } from "../support/command.js";
import { plantedCorpus, plantedVectors } from "../support/corpora.js";
import { jsonlFile, scratchFile, scratchPath } from "../support/files.js";

const TABLE = "text,author,love,sad\nA puppy comes home,ann,9,1\nA funeral in the rain,bo,0,7\n";
const isRoot = process.getuid?.() === 0;
const model = await train(plantedCorpus(12), { method: "prior" });

async function savedModel() {
  const path = scratchPath("audience.moodcast");
  await model.save(path);
  return path;
}

test.each([
  "train --out FIRST SECOND",
  "profile --report FIRST SECOND",
  "compare --report FIRST SECOND",
  "vectors train --out FIRST SECOND",
  "export reactions-en --out FIRST",
  "events --model SECOND --gexf FIRST",
])("`%s` leaves a data file alone", async (line) => {
  const files = { FIRST: scratchFile("may.csv", TABLE), SECOND: scratchFile("june.csv", TABLE) };
  const run = await moodcast(line.split(" ").map((word) => files[word as keyof typeof files] ?? word));
  expect(run).toMatchObject({ code: 2, stderr: expect.stringMatching(/may\.csv: this is not an? /) });
  expect(readFileSync(files.FIRST, "utf8")).toBe(TABLE);
});

test("an input of the output's own kind is known under another name", async () => {
  const path = await savedModel();
  linkSync(path, `${path}.link`);
  const run = await moodcast(["export", path, "--out", `${path}.link`]);
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining("is also an input") });
  const vectors = scratchFile("words.vec", "1 2\npuppy 0 1\n");
  const second = await moodcast(["train", jsonlFile([]), "--vectors", vectors, "--out", vectors]);
  expect(second.stderr).toContain("is also an input");
});

test("the library replaces only an empty file, or one of the same kind", async () => {
  const [table, empty] = [scratchFile("posts.csv", TABLE), scratchFile("empty", "")];
  await expect(model.save(table)).rejects.toThrow("this is not a moodcast model");
  await expect(writeVectors(table, plantedVectors())).rejects.toThrow("this is not a word2vec file");
  expect(readFileSync(table, "utf8")).toBe(TABLE);
  await model.save(empty);
  await model.save(empty);
  await expect(writeVectors(empty, plantedVectors())).rejects.toThrow("this is not a word2vec file");
  const packed = scratchPath("words.bin.gz");
  await writeVectors(packed, plantedVectors(300));
  await writeVectors(packed, plantedVectors());
});

test.each([0o664, 0o660, 0o600, 0o666])("mode and owner carry over (%#)", async (mode) => {
  const path = await savedModel();
  chmodSync(path, mode);
  if (isRoot) chownSync(path, 1234, 5678);
  const { uid, gid, ino } = statSync(path);
  await model.save(path);
  expect(statSync(path)).toMatchObject({ mode: 0o100000 | mode, uid, gid });
  expect(statSync(path).ino).not.toBe(ino);
});

test("a read-only file is neither replaced nor changed, even by root", async () => {
  const path = await savedModel();
  chmodSync(path, 0o444);
  await expect(model.save(path)).rejects.toThrow("the file is read-only");
  await expect(changeModelFile(path, { remove: ["1"] })).rejects.toThrow("the file is read-only");
});

test("a link stays a link, even if its file is not there yet", async () => {
  const link = scratchPath("current.moodcast");
  symlinkSync("may.moodcast", link);
  await model.save(link);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect((await load(join(dirname(link), "may.moodcast"))).info.documents).toBe(12);
});

// In a sticky folder, renaming over another user's file fails as it does on Windows over an open one.
test.runIf(isRoot)("a target that cannot be replaced is retried, and then the new file is kept", async () => {
  const path = await savedModel();
  const folder = dirname(path);
  chmodSync(path, 0o666);
  chmodSync(dirname(folder), 0o755);
  chmodSync(folder, 0o1777);
  const script = `
    import { train } from "moodcast";
    const model = await train([{ text: "sun", label: "a" }, { text: "rain", label: "b" }], { method: "prior" });
    await model.save(process.argv[1] + ".warm");
    process.seteuid(65534);
    console.log(await model.save(process.argv[1]).catch((error) => error.message));
    setTimeout(() => (process.seteuid(0)), 100);
    await model.save(process.argv[1]);`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", script, path]);
  expect(String(await once(child.stdout, "data"))).toContain(
    `kept as ${join(folder, "audience.new.moodcast")}`,
  );
  expect((await once(child, "close"))[0]).toBe(0);
  for (const name of ["audience.new.moodcast", "audience.moodcast"])
    expect((await load(join(folder, name))).info.labels).toEqual(["a", "b"]);
});

/** Saves models of 2, 3, 4… rows until it is killed, printing each size once the write is acknowledged. */
const SAVER = `
  import { writeSync } from "node:fs";
  import { train } from "moodcast";
  for (let size = 2; ; size++) {
    const rows = Array.from({ length: size }, (_, row) => ({ text: "sun", label: String(row % 2) }));
    await (await train(rows, { method: "prior", threads: 1 })).save(process.argv[1]);
    writeSync(1, size + " ");
  }`;

test("100 kills during saves lose no acknowledged model, and the next run leaves no draft", async () => {
  const path = await savedModel();
  const folder = dirname(path);
  writeFileSync(join(folder, "notes.1-2.draft"), "mine");
  const random = new Random(1);
  let draftsSeen = 0;
  for (let round = 0; round < 100; round++) {
    const saver = spawn(process.execPath, ["--input-type=module", "-e", SAVER, path]);
    const closed = once(saver, "close");
    let sizes = "";
    saver.stdout.on("data", (piece) => (sizes += piece));
    await Promise.race([once(saver.stdout, "data"), closed]);
    await pause(random.below(15));
    saver.kill("SIGKILL");
    expect((await closed)[1]).toBe("SIGKILL");
    expect((await load(path)).info.documents).toBeGreaterThanOrEqual(Number(sizes.trim().split(" ").at(-1)));
    expect(readdirSync(folder).length).toBeLessThanOrEqual(3);
    draftsSeen += readdirSync(folder).length - 2;
  }
  expect(draftsSeen).toBeGreaterThan(0);
  await model.save(join(folder, "other.moodcast"));
  expect(readdirSync(folder).sort()).toEqual(["audience.moodcast", "notes.1-2.draft", "other.moodcast"]);
}, 600_000);

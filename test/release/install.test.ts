import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { scratchPath } from "../support/files.js";
import { startQueueServer, stopAll } from "../support/queue.js";
import { freePort } from "../support/queue-server.js";

const cwd = dirname(scratchPath("project"));
const installed = join(cwd, "node_modules", ".bin", "moodcast");
const run = async (command: string, args: string[], env = process.env) =>
  (await promisify(execFile)(command, args, { cwd, env })).stdout;
let tarball: string;

beforeAll(async () => {
  const name = (await run("npm", ["pack", resolve("."), "--silent"])).trim().split("\n").at(-1);
  tarball = join(cwd, name as string);
  writeFileSync(join(cwd, "package.json"), '{"type": "module", "private": true}');
  await run("npm", ["install", tarball, "@types/node@20"]);
}, 900_000);

afterAll(stopAll);

test("the package is under 90 MB, and under 500 MB once installed", async () => {
  expect(statSync(tarball).size).toBeLessThan(90e6);
  expect(Number.parseInt(await run("du", ["-sm", "node_modules"]), 10)).toBeLessThan(500);
});

test("the command answers in three languages with no set-up", async () => {
  const rows = await run(installed, [
    "predict",
    "Rescue dog finds the lost child",
    "官员贪污救灾款",
    "Tres niños mueren en un incendio",
    "--format",
    "jsonl",
  ]);
  expect(
    rows
      .trim()
      .split("\n")
      .map((row) => JSON.parse(row)),
  ).toMatchObject([
    { model: "reactions-en", top: "love" },
    { model: "reactions-zh", top: "anger" },
    { model: "reactions-es", top: "sad" },
  ]);
});

test("the library compiles under strict TypeScript, and trains and predicts on threads", async () => {
  writeFileSync(
    join(cwd, "app.ts"),
    `import { type Forecast, readCorpus, threadRunner, train } from "moodcast";
     import { queueRunner } from "moodcast/cluster";
     const runner: ReturnType<typeof queueRunner> = threadRunner({ threads: 2, offload: true });
     const model = await train(await readCorpus("node_modules/moodcast/examples/stories.jsonl"), { runner });
     const [forecast]: Forecast[] = await model.predict(["Officials took bribes"], { runner });
     // @ts-expect-error: the types are real, not any.
     forecast.nothing;
     console.log(forecast.top);`,
  );
  await run(resolve("node_modules/.bin/tsc"), [
    "app.ts",
    "--strict",
    "--module",
    "nodenext",
    "--types",
    "node",
  ]);
  expect(await run(process.execPath, ["app.js"])).toBe("angry\n");
});

test("the explorer is served with its scripts", async ({ onTestFinished }) => {
  const port = await freePort();
  const server = spawn(installed, ["serve", "--port", String(port)], { cwd });
  onTestFinished(() => void server.kill());
  await Promise.race([once(server.stdout, "data"), once(server.stderr, "data")]);
  const page = await (await fetch(`http://127.0.0.1:${port}/`)).text();
  const script = await fetch(
    new URL(/src="([^"]+\.js)"/.exec(page)?.[1] as string, `http://127.0.0.1:${port}/`),
  );
  expect([script.status, script.headers.get("content-type")]).toEqual([
    200,
    expect.stringContaining("javascript"),
  ]);
});

test("a worker takes a job from the queue", async ({ onTestFinished }) => {
  const port = await freePort();
  await startQueueServer(port);
  const queue = ["--queue", `redis://127.0.0.1:${port}`];
  const worker = spawn(installed, ["worker", ...queue], { cwd });
  onTestFinished(() => void worker.kill("SIGKILL"));
  const job = ["analyze", "What a goal!", "--format", "jsonl"];
  expect(await run(installed, [...job, ...queue])).toBe(await run(installed, job));
});

/** Each prints the line in its first argument as it stands after a Tab, or what the Tab offers. */
const AT_A_TAB = {
  fish: ["-c", "moodcast completion fish | source; complete -C $argv[1]"],
  zsh: [
    "-fc",
    `zmodload zsh/zpty; zpty shell zsh -fi
     zpty -w shell 'autoload -U compinit; compinit -uD; eval "$(moodcast completion zsh)"'
     zpty -w shell 'show() { print "[[$BUFFER]]" }; zle -N show; bindkey "^B" show'
     zpty -wn shell "$1"$'\\t\\C-b'
     zpty -r shell seen '*\\[\\[moodcast*\\]\\]*'; print -r -- \${seen##*\\[\\[}`,
    "zsh",
  ],
};

test.each(Object.entries(AT_A_TAB))("%s completes flags and file names", async (shell, args) => {
  const env = { ...process.env, PATH: `${dirname(installed)}:${process.env.PATH}` };
  expect(await run(shell, [...args, "moodcast predict --exp"], env)).toContain("--explain");
  expect(await run(shell, [...args, "moodcast train package.j"], env)).toContain("package.json");
});

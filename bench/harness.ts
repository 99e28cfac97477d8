/** What a suite in `bench/suites/` is given, and what it returns. */
import { spawnSync } from "node:child_process";
import { closeSync, mkdirSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../src/base/package.js";
import { CACHE, PYTHON, TORCH_PYTHON } from "./installation.js";

export interface Figure {
  what: string;
  moodcast: string;
  peer?: string;
  /** How many times better moodcast is than the peer. */
  ratio?: number;
}

export interface Timing {
  /** The whole process, start-up included. */
  seconds: number;
  cpuSeconds: number;
  peakMegabytes: number;
  stdout: string;
}

/** Each suite file exports one of these as `run`. */
export type Suite = (bench: Bench) => Promise<Figure[]> | Figure[];

export function peerEnvironment(threads: number): NodeJS.ProcessEnv {
  return {
    OMP_NUM_THREADS: String(threads),
    OPENBLAS_NUM_THREADS: String(threads),
    // Where these are set they pin NumPy to slower kernels, which would flatter moodcast.
    OPENBLAS_CORETYPE: undefined,
    OPENBLAS_L2_SIZE: undefined,
  };
}

export class Bench {
  readonly python: string = PYTHON;
  readonly #dataFolder: string;

  constructor(dataFolder: string) {
    this.#dataFolder = dataFolder;
    mkdirSync(join(CACHE, "scratch"), { recursive: true });
  }

  data(path: string): string {
    return join(this.#dataFolder, path);
  }

  scratch(name: string): string {
    return join(CACHE, "scratch", name);
  }

  /** Writes the rows to a scratch file, and returns its path. */
  jsonl(name: string, rows: readonly object[]): string {
    writeFileSync(this.scratch(name), rows.map((row) => `${JSON.stringify(row)}\n`).join(""));
    return this.scratch(name);
  }

  texts(name: string, texts: readonly string[]): string {
    return this.jsonl(
      name,
      texts.map((text) => ({ text })),
    );
  }

  moodcast(args: string[]): Timing {
    return this.time([process.execPath, packagePath("bin", "moodcast.js"), ...args]);
  }

  /** Runs a script of `bench/peers/` with its numeric libraries held to `threads`. */
  peer(script: string, args: string[], threads: number = 1, env: NodeJS.ProcessEnv = {}): Timing {
    const command = [PYTHON, packagePath("bench", "peers", script), ...args];
    return this.time(command, { ...peerEnvironment(threads), ...env });
  }

  torchPeer(script: string, args: string[], threads: number = 1): Timing {
    return this.time(
      [TORCH_PYTHON, packagePath("bench", "peers", script), ...args],
      peerEnvironment(threads),
    );
  }

  time(command: string[], env: NodeJS.ProcessEnv = {}): Timing {
    const [output, usage] = [this.scratch("stdout"), this.scratch("usage.json")];
    const descriptor = openSync(output, "w");
    const { status, stderr } = spawnSync(PYTHON, [packagePath("bench", "measure.py"), usage, ...command], {
      env: { ...process.env, ...env },
      stdio: ["ignore", descriptor, "pipe"],
      maxBuffer: 1e8,
    });
    closeSync(descriptor);
    if (status !== 0) throw new Error(`${command.join(" ")} failed:\n${stderr}`);
    return { ...JSON.parse(readFileSync(usage, "utf8")), stdout: readFileSync(output, "utf8") };
  }
}

/** The run with the median time. */
export function median<Run extends Timing>(runs: number, measure: () => Run): Run {
  return Array.from({ length: runs }, measure).sort((a, b) => a.seconds - b.seconds)[runs >> 1];
}

export function seconds(value: number): string {
  return value < 1 ? `${(value * 1000).toPrecision(3)} ms` : `${value.toPrecision(3)} s`;
}

export function race(what: string, ours: number, theirs: number): Figure {
  return { what, moodcast: seconds(ours), peer: seconds(theirs), ratio: theirs / ours };
}

/** Installs the peers under `.cache/bench`. */
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { packagePath } from "../src/base/package.js";

export const CACHE: string = packagePath(".cache", "bench");
export const PYTHON: string = join(CACHE, "peers", "bin", "python");
/** It builds on the recipe's environment, whose PyTorch is a small one. */
export const TORCH_PYTHON: string = join(CACHE, "torch", "bin", "python");
export const NODE_PEERS: string = join(CACHE, "node");

const TRANSFORMERS_JS = "@huggingface/transformers@4.3.2";

function mustRun(command: string, ...args: string[]): void {
  if (spawnSync(command, args, { stdio: "inherit" }).status !== 0) throw new Error(`${command} failed.`);
}

function pipInstall(python: string, requirements: string): void {
  mustRun(python, "-m", "pip", "install", "--quiet", "-r", packagePath("bench", "peers", requirements));
}

export function installPeers(): void {
  mustRun("python3", "-m", "venv", join(CACHE, "peers"));
  pipInstall(PYTHON, "requirements.txt");
  mustRun(
    packagePath("recipes", "run"),
    "python",
    "-m",
    "venv",
    "--system-site-packages",
    join(CACHE, "torch"),
  );
  pipInstall(TORCH_PYTHON, "requirements-torch.txt");
  mustRun("npm", "install", "--silent", "--ignore-scripts", "--prefix", NODE_PEERS, TRANSFORMERS_JS);
}

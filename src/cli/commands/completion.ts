import { Argument, type Command } from "commander";
import { BUILT_IN_NAMES } from "../../inference/built-ins.js";
import { METHOD_NAMES } from "../../models/registry.js";
import { print } from "../output.js";

type ProgramBuilder = (wanted?: string) => Promise<Command>;

/** Each shell asks `moodcast completion words …` at every Tab, so the script never goes stale. */
const SCRIPTS: Record<string, string> = {
  bash: `_moodcast() {
  local IFS=$'\\n'
  COMPREPLY=($(moodcast completion words -- "\${COMP_WORDS[@]:1:COMP_CWORD}"))
}
complete -o default -F _moodcast moodcast
`,
  zsh: `_moodcast() {
  local -a found=(\${(f)"$(moodcast completion words -- "\${(@)words[2,CURRENT]}")"})
  compadd -a found || _files
}
compdef _moodcast moodcast
`,
  fish: `complete -c moodcast -a '(moodcast completion words -- (commandline -opc)[2..] (commandline -ct))'
`,
};

const VALUES: Record<string, readonly string[]> = { "--method": METHOD_NAMES, "--model": BUILT_IN_NAMES };

/** What may follow the words typed so far. With no match, the shell offers file names. */
function candidates(program: Command, before: string[], typed: string): readonly string[] {
  const command = before.reduce(
    (parent, word) => parent.commands.find((child) => child.name() === word) ?? parent,
    program,
  );
  const flag = command.options.find(({ long, required }) => required && long === before.at(-1));
  if (flag)
    return (
      flag.argChoices ?? (flag.long === "--model" && typed === "" ? [] : (VALUES[flag.long ?? ""] ?? []))
    );
  if (typed.startsWith("-")) return [...command.options.flatMap(({ long }) => long ?? []), "--help"];
  return command.commands.map((child) => child.name());
}

async function run(shell: string, words: string[], buildProgram: ProgramBuilder): Promise<void> {
  if (shell in SCRIPTS) return print(SCRIPTS[shell]);
  const typed = words.at(-1) ?? "";
  const found = candidates(
    await buildProgram(words.length > 1 ? words[0] : undefined),
    words.slice(0, -1),
    typed,
  );
  await print(
    found
      .filter((word) => word.startsWith(typed))
      .map((word) => `${word}\n`)
      .join(""),
  );
}

export function define(command: Command, buildProgram: ProgramBuilder): void {
  command
    .description("print a script that completes commands and flags in your shell")
    .addArgument(
      new Argument("<shell>", "the shell; the scripts themselves ask for words").choices([
        ...Object.keys(SCRIPTS),
        "words",
      ]),
    )
    .argument("[typed...]", "with words: the command line so far")
    .addHelpText("after", '\nIn ~/.bashrc:  eval "$(moodcast completion bash)"')
    .action((shell: string, words: string[]) => run(shell, words, buildProgram));
}

/** The library's messages end in remedies for the command line. The page offers controls in their place. */

const FLAG = /(?:^|\s)--([a-z][a-z-]*)/;

/** The message without those of its later sentences that name a flag. */
export function withoutFlags(message: string): string {
  const [first, ...rest] = message.split(/(?<=\.)(?=\s+[A-Z])/);
  return [first.replace(/ for --[a-z-]+/, ""), ...rest.filter((sentence) => !FLAG.test(sentence))].join("");
}

/** The option that would settle what a message complains of, such as `dateOrder` for `--date-order`. */
export function optionWanted(message: string = ""): string | undefined {
  return FLAG.exec(message)?.[1].replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
}

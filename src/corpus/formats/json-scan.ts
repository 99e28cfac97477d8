/** Finds where JSON values end in text that arrives in pieces. `JSON.parse` does the rest. */

const [LINE_END, QUOTE, BACKSLASH] = [0x0a, 0x22, 0x5c];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];
const END_OF_LITERAL = /[\s,\]}]/g;
const STRING_OR_PUNCTUATION = /"[^"\\]*(?:\\.[^"\\]*)*"?|[[\]{},]/g;

/** Follows one value from its first character. */
export class ValueScanner {
  /** How many line ends it has passed. */
  lineEnds = 0;
  readonly #isLiteral: boolean;
  #depth = 0;
  #isInString = false;
  #isEscaped = false;

  constructor(firstCharacter: string) {
    this.#isLiteral = !'"[{'.includes(firstCharacter);
  }

  /** The index just past the value, or -1 when it goes on in the next piece. */
  endIn(piece: string, start: number): number {
    if (this.#isLiteral) {
      END_OF_LITERAL.lastIndex = start;
      return END_OF_LITERAL.exec(piece)?.index ?? -1;
    }
    for (let index = start; index < piece.length; index++) {
      const code = piece.charCodeAt(index);
      if (this.#isInString) {
        if (this.#isEscaped) this.#isEscaped = false;
        else if (code === BACKSLASH) this.#isEscaped = true;
        // A raw line end cannot be inside a string, so the value is handed on to be refused.
        else if (code === LINE_END) return index + 1;
        else if (code === QUOTE) {
          this.#isInString = false;
          if (this.#depth === 0) return index + 1;
        }
      } else if (code === QUOTE) this.#isInString = true;
      else if (code === LINE_END) this.lineEnds++;
      else if (code === OPEN_OBJECT || code === OPEN_LIST) this.#depth++;
      else if ((code === CLOSE_OBJECT || code === CLOSE_LIST) && --this.#depth === 0) return index + 1;
    }
    return -1;
  }
}

/** The start of a long value as valid JSON: cut at its last comma, with its brackets closed. */
export function closePrefix(prefix: string): string {
  const open: string[] = [];
  let [end, closers] = [0, "null"];
  for (const { 0: token, index } of prefix.matchAll(STRING_OR_PUNCTUATION)) {
    if (token === "{" || token === "[") open.push(token === "{" ? "}" : "]");
    else if (token === "}" || token === "]") open.pop();
    else if (token === "," && open.length < 32) [end, closers] = [index, open.toReversed().join("")];
  }
  return prefix.slice(0, end) + closers;
}

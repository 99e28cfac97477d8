/** Searching that looks past case, accents, the shape of quotes, and spaces between Chinese or Japanese words. */

/** Latin, Greek and Cyrillic accents, and Arabic vowel signs. The marks of other scripts are letters. */
const ACCENTS = /[\u0300-\u036f]|[\u064b-\u065f]/g;
const UNSPACED = "[\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}]";
const SPACE_IN_UNSPACED = new RegExp(`(${UNSPACED})\\s+(?=${UNSPACED})`, "gu");
/** What Unicode does not take apart into a plain letter and an accent. */
const PLAIN: Record<string, string> = { ß: "ss", ø: "o", ł: "l", đ: "d", ı: "i", æ: "ae", œ: "oe", ς: "σ" };
const UNPLAIN = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");

export function fold(text: string): string {
  return text
    .replace(/[‘’ʼ`´]/g, "'")
    .normalize("NFKD")
    .toLowerCase()
    .replace(ACCENTS, "")
    .replace(UNPLAIN, (letter) => PLAIN[letter])
    .replace(/[“”„]/g, '"')
    .replace(/[‐-―]/g, "-")
    .replace(SPACE_IN_UNSPACED, "$1");
}

const foldedTexts = new WeakMap<object, string>();

/** The items whose text holds every word of the query. Each item's text is folded once, however long one types. */
export function search<Item extends object>(
  items: Item[],
  query: string,
  textOf: (item: Item) => string,
): Item[] {
  const words = query.split(/\s+/).filter(Boolean).map(fold);
  if (words.length === 0) return items;
  return items.filter((item) => {
    const text = foldedTexts.get(item) ?? fold(textOf(item));
    foldedTexts.set(item, text);
    return words.every((word) => text.includes(word));
  });
}

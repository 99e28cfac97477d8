import { requireDependency } from "../base/package.js";

const ENTITY = "&(?:amp;){0,3}(?:#\\d{1,7}|#[xX][\\da-fA-F]{1,6}|[a-zA-Z][a-zA-Z\\d]{1,31});";
const VARIANT = "[`´ʼ‘’\\u00a0\\u00ad\\u200b\\u2060\\u3000\\ufeff\\uff01-\\uff5e]";
const FOLDABLE = new RegExp(`${ENTITY}|${VARIANT}`, "g");
const MAY_FOLD = new RegExp(`[&${VARIANT.slice(1)}`);
const VARIANTS = new RegExp(VARIANT, "g");
const FULL_WIDTH_OFFSET = 0xfee0;
/** Nearly every entity in real posts is one of these, which spares loading the table of all 2,000. */
const COMMON_ENTITIES = new Map([
  ["&amp;", "&"],
  ["&lt;", "<"],
  ["&gt;", ">"],
  ["&quot;", '"'],
  ["&#39;", "'"],
]);

function foldVariant(character: string): string {
  const code = character.charCodeAt(0);
  if (code > 0xff00) return String.fromCharCode(code - FULL_WIDTH_OFFSET);
  if (code === 0xa0 || code === 0x3000 || code === 0x200b) return " ";
  return code === 0xad || code === 0x2060 || code === 0xfeff ? "" : "'";
}

function fold(found: string): string {
  if (found.length === 1) return foldVariant(found);
  // Text that was escaped twice has "&amp;quot;".
  const entity = found.replace(/^&(?:amp;)+(?=.)/, "&");
  const common = COMMON_ENTITIES.get(entity);
  if (common) return common;
  const { decodeHTMLStrict }: typeof import("entities/decode") = requireDependency("entities/decode");
  const decoded = decodeHTMLStrict(entity);
  return decoded === entity ? found.replace(/^&(?:amp;)+/, "&") : decoded.replace(VARIANTS, foldVariant);
}

/** Decodes HTML entities, straightens apostrophes, narrows full-width forms and drops invisible marks. */
export function foldTypography(text: string): string {
  // A replacement by function is slow even where nothing matches.
  return MAY_FOLD.test(text) ? text.replace(FOLDABLE, fold) : text;
}

/** For each position of `foldTypography(text)`, its end included, the position in `text` that it came from. */
export function originsOf(text: string): number[] {
  const origins: number[] = [];
  let at = 0;
  for (const { 0: found, index } of text.matchAll(FOLDABLE)) {
    while (at < index) origins.push(at++);
    const { length } = fold(found);
    for (let offset = 0; offset < length; offset++) origins.push(at + offset);
    at += found.length;
  }
  while (at <= text.length) origins.push(at++);
  return origins;
}

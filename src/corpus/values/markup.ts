/** The plain text of HTML, of the platforms' own markup, and of rich text in JSON. */
import type * as Entities from "entities/decode";
import type * as HtmlToText from "html-to-text";
import { requireDependency } from "../../base/package.js";
import { isRecord } from "../validate.js";

/** Far past any real page. */
export const DEEPEST_HTML = 128;

/** A text may speak of a tag, so one tag alone is no proof of markup. */
const SURELY_HTML = /<\/(?:p|div|span|a|b|i|em|strong|li|h[1-6])>|\S<br ?\/?>|^<p>/i;
const SLACK_LINK = /<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>/g;
/** Where a piece of rich text keeps its words, or the pieces inside it. */
const RICH_TEXT_KEYS: string[] = ["text", "plain_text", "rendered", "simpleText", "runs", "takeoutSegments"];
const NESTING_KEYS: string[] = ["content", "children", "elements"];
const BLOCK_TYPE = /paragraph|heading|block|item|section/i;
const DEEPEST_RICH_TEXT = 32;

let convertHtml: ((html: string) => string) | undefined;

function compileConverter(): (html: string) => string {
  const { compile } = requireDependency("html-to-text") as typeof HtmlToText;
  return compile({
    wordwrap: false,
    limits: { maxDepth: DEEPEST_HTML },
    selectors: [
      ...["img", "figure", "hr", "script", "style"].map((selector) => ({ selector, format: "skip" })),
      ...["h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "ul", "ol", "li", "tr"].map((selector) => ({
        selector,
        format: "block",
      })),
      { selector: "a", format: "inline" },
      ...["td", "th"].map((selector) => ({ selector, format: "inlineSurround", options: { suffix: " " } })),
    ],
  });
}

/** The words of some HTML, a paragraph to a line. */
export function textOfHtml(html: string): string {
  convertHtml ??= compileConverter();
  const lines = convertHtml(html).split("\n");
  return lines
    .map((line) => line.trim())
    .filter(Boolean)
    .join("\n");
}

function decodeEntities(text: string): string {
  return text.includes("&")
    ? (requireDependency("entities/decode") as typeof Entities).decodeXML(text)
    : text;
}

function innerOf(piece: Record<string, unknown>): unknown {
  return [...RICH_TEXT_KEYS, ...NESTING_KEYS].map((key) => piece[key]).find((inner) => inner !== undefined);
}

function wordsIn(piece: unknown, depth: number): string {
  if (typeof piece === "string") return piece;
  if (depth > DEEPEST_RICH_TEXT) return "";
  if (Array.isArray(piece)) {
    const arePlain = piece.every((item) => typeof item === "string");
    return piece.map((item) => wordsIn(item, depth + 1)).join(arePlain ? "\n" : "");
  }
  if (!isRecord(piece)) return "";
  const isBlock =
    typeof piece.type === "string" && piece.type !== "blockquote" && BLOCK_TYPE.test(piece.type);
  return wordsIn(innerOf(piece), depth + 1) + (isBlock ? "\n" : "");
}

/** A list of pieces, or an object with little but its words. One with an id or an author is a post of its own. */
export function isRichText(value: unknown): boolean {
  const isPiece = (item: unknown): boolean => typeof item === "string" || (isRecord(item) && !!innerOf(item));
  if (Array.isArray(value)) return value.length === 0 || value.some(isPiece);
  if (!isRecord(value)) return false;
  const isDocument = typeof value.type === "string" && NESTING_KEYS.some((key) => Array.isArray(value[key]));
  return isDocument || RICH_TEXT_KEYS.some((key) => key !== "text" && key in value);
}

/** Rich text as one string. Any other value comes back as it was. */
export function flattenRichText(value: unknown): unknown {
  const isRich = isRichText(value) || (isRecord(value) && typeof value.text === "string");
  return isRich ? wordsIn(value, 0).trim() : value;
}

/** For a text whose markup nobody has declared. */
export function plainText(value: unknown): unknown {
  const text = typeof value === "object" ? flattenRichText(value) : value;
  return typeof text === "string" && text.includes("<") && SURELY_HTML.test(text) ? textOfHtml(text) : text;
}

/** Google Takeout writes a comment as JSON objects with commas between them. */
function decodeSegments(text: string): string {
  try {
    return text.startsWith('{"') ? wordsIn(JSON.parse(`[${text}]`), 0) : text;
  } catch {
    return text;
  }
}

export const DECODERS: Record<string, ((text: string) => string) | undefined> = {
  html: textOfHtml,
  escaped: decodeEntities,
  segments: decodeSegments,
  reddit: (text) => (/^\[(deleted|removed)\]$/.test(text) ? "" : decodeEntities(text)),
  slack: (text) =>
    decodeEntities(
      text.replace(SLACK_LINK, (_, sign, target, label) => sign.replace("!", "@") + (label ?? target)),
    ),
};

/** The story on a web page. No script of the page is run. */
import { DEEPEST_HTML, textOfHtml } from "../values/markup.js";

/** The little of the DOM that is used here. */
interface PageElement {
  localName: string;
  textContent: string | null;
  innerHTML: string;
  children: Iterable<PageElement>;
  closest(selector: string): PageElement | null;
  querySelector(selector: string): PageElement | null;
  querySelectorAll(selector: string): Iterable<PageElement>;
}

export interface Page {
  title: string;
  /** Without menus and footers, or "" if no story is found. */
  text: string;
}

const MOST_ELEMENTS = 30_000;
const MOST_LEAD_PARAGRAPHS = 3;
const SHORTEST_LEAD = 20;

function withClass(...words: string[]): string {
  return words.map((word) => `[class*="${word}" i]:not(html, body, main, article)`).join();
}

const LEAD: string = withClass("lead", "lede", "standfirst", "intro", "summary", "teaser", "chapo", "dek");
const ASIDE = `nav, aside, footer, figure, form, dialog, noscript, [hidden], [aria-hidden="true"], ${withClass(
  ...["byline", "caption", "credit", "cookie", "consent", "newsletter", "related", "promo", "advert"],
)}`;
const SENTENCE_END = /[.!?…。！？]["'”’»」)]?$/;

/** Readability's time grows with the cube of the depth. */
function isDeeperThan(depth: number, { children }: Pick<PageElement, "children">): boolean {
  return depth < 0 || [...children].some((child) => isDeeperThan(depth - 1, child));
}

function isProse(element: PageElement): boolean {
  const text = element.textContent?.trim() ?? "";
  const linked = [...element.querySelectorAll("a")].map(({ textContent }) => textContent).join("");
  if (text.length < SHORTEST_LEAD || 2 * linked.length > text.length || element.closest(ASIDE)) return false;
  return SENTENCE_END.test(text) || element.closest(LEAD) !== null;
}

/** The first few paragraphs below the headline, in the page's order. */
function openingParagraphs(document: PageElement): string[] {
  const scope = document.querySelector("article h1")?.closest("article") ?? document;
  const blocks = [...scope.querySelectorAll(`h1, p, ${LEAD}`)];
  const headline = blocks.findIndex(({ localName }) => localName === "h1");
  return blocks
    .slice(headline + 1, headline + 50)
    .filter(
      (block) => (headline >= 0 || block.closest("article, main")) && !block.querySelector(`h1, p, ${LEAD}`),
    )
    .filter(isProse)
    .slice(0, MOST_LEAD_PARAGRAPHS + 1)
    .map(({ innerHTML }) => textOfHtml(innerHTML));
}

export async function readPage(html: string): Promise<Page> {
  const [{ Readability }, { parseHTML }] = await Promise.all([
    import("@mozilla/readability"),
    import("linkedom"),
  ]);
  // The tags around a page are optional in HTML, but this parser does not supply them.
  const { document } = parseHTML(/<body[\s>]/i.test(html) ? html : `<html><body>${html}</body></html>`);
  if (isDeeperThan(DEEPEST_HTML, document)) return { title: "", text: "" };
  // Readability takes the page apart, and keeps one container, which a lead paragraph may stand outside.
  const opening = openingParagraphs(document);
  const article = new Readability(document, { maxElemsToParse: MOST_ELEMENTS }).parse();
  const body = textOfHtml(article?.content ?? "");
  const lead = opening.slice(
    0,
    Math.max(
      0,
      opening.findIndex((paragraph) => body.includes(paragraph)),
    ),
  );
  return { title: article?.title ?? "", text: [...new Set(lead), body].join("\n") };
}

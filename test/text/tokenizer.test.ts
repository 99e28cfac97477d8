import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { isEmoji } from "../../src/text/emoji.js";
import { locateTokens, TOKENIZER_NAMES, tokenize } from "../../src/text/tokenizer.js";

const read = (text: string) => tokenize(text, "standard").join(" ");
const typed = (text: string) =>
  locateTokens(text, "standard").map(({ start, end }) => text.slice(start, end));

// Stored models depend on every expectation in this file: a change needs a new tokenizer name.
describe("the standard tokenizer", () => {
  test.each([
    ["folds case", "Storm HITS the Coast", "storm hits the coast"],
    ["folds apostrophes and keeps negations whole", "I don’t Love it, I can`t", "i don't love it , i can't"],
    ["drops possessives and quotes", "Trump's 'big' day", "trump big day"],
    ["folds widths and letter styles", "５Ｇ 𝐛𝐨𝐥𝐝 ﬁne", "5g bold fine"],
    ["drops accents from Latin letters only", "Beyoncé Beyonce\u0301 Йога", "beyonce beyonce йога"],
    ["ignores soft hyphens", "co\u00adoperate", "cooperate"],
    ["keeps numbers whole", "paid $1,000.50 on 9/11", "paid 1,000.50 on 9 11"],
    ["reads initials", "the U.S. and the U.S army", "the u.s. and the u.s. army"],
    ["splits at hyphens", "set-top box - cheap", "set top box , cheap"],
    ["ends no clause at a title", "Mr. Smith vs. Dr. No", "mr smith vs dr no"],
    ["marks a break only between clauses", ", one. Two;\n\nthree.", "one , two , three"],
    ["keeps one of each run of marks", "What?!! Well... no", "what ? ! well … no"],
    ["drops links", "see https://t.co/aB1😡 www.x.org pic.twitter.com/x now", "see 😡 now"],
    ["decodes entities", "R&amp;B caf&eacute; don&#8217;t &amp;lt;3 &nope;", "r b cafe don't <3 nope"],
    ["shrinks stretched letters", "SOOOO goooood, loooove it tooo", "so good , love it too"],
    ["leaves numerals and numbers unshrunk", "III 1000000", "iii 1000000"],
    ["reads any laugh as one word", "hahahaha ahahah", "haha haha"],
    ["splits tags at capitals", "The #BarackObama speech😡", "the barack obama speech 😡"],
    [
      "splits tags by word frequency",
      "#worldcup #gameofthrones #nothappy",
      "world cup game of thrones not happy",
    ],
    ["drops handles", "@realDonaldTrump's late @jane_doe99", "late"],
    ["leaves words and names in tags whole", "#therapist #kaepernick #iPhone", "therapist kaepernick iphone"],
    ["sees past misleading capitals", "#NASAlaunch #NBAFinals", "nasa launch nba finals"],
    ["separates emoji from words", "late😡😡", "late 😡 😡"],
    ["folds tones and selectors", "❤ ❤\ufe0f 👍 👍🏽", "❤ ❤ 👍 👍"],
    ["keeps sequences and flags whole", "🤦🏽\u200d♀\ufe0f🇺🇸🇫🇷", "🤦\u200d♀ 🇺🇸 🇫🇷"],
    ["takes no trademark for an emoji", "Acme™ ©2016", "acme 2016"],
    ["gives each emoticon one form", "ok:) :-))) =) :( T_T <333 XD", "ok :) :) :) :( :'( <3 xd"],
    [
      "finds no emoticon in ordinary punctuation",
      "won 2:3 Note:Do it (a: b)",
      "won 2 , 3 note , do it a , b",
    ],
    ["segments Chinese", "这场比赛让观众很愤怒！", "这场 比赛 让 观众 很 愤怒 !"],
    ["reads traditional as simplified", "這場比賽讓觀眾很憤怒！", "这场 比赛 让 观众 很 愤怒 !"],
    ["reads 著 by its word", "著名的人看著什麼", "著名 的 人 看着 什么"],
    ["resegments spaced Chinese", "网友 微 博 搜 救", "网友 微博 搜救"],
    ["reads mixed text", "新iPhone太贵了，7点见😭", "新 iphone 太贵 了 , 7 点 见 😭"],
    ["keeps characters outside the basic plane", "𠮷野", "𠮷 野"],
    ["finds nothing in blank text", " \t\n--- ", ""],
  ])("%s", (_, text, tokens) => {
    expect(read(text)).toBe(tokens);
  });

  test("its word lists are the ones that models were trained with", () => {
    const digests = ["english", "chinese", "simplified"].map((name) =>
      createHash("sha256")
        .update(readFileSync(`models/words/${name}.txt`))
        .digest("hex")
        .slice(0, 12),
    );
    expect(digests).toEqual(["d53952e07621", "e5686f540dd5", "cd7a9c6458f8"]);
  });

  test("emoji and emoticons are told from words", () => {
    const tokens = tokenize("sad 😢 :-( 🇺🇸 xD 3 ! 哭", "standard");
    expect(tokens.filter(isEmoji)).toEqual(["😢", ":(", "🇺🇸", "xd"]);
  });

  test("offsets point at what was typed", () => {
    expect(typed("Caf&eacute; ＯＫ #WorldCup don’t 👍🏽")).toEqual([
      "Caf&eacute;",
      "ＯＫ",
      "World",
      "Cup",
      "don’t",
      "👍🏽",
    ]);
    expect(typed("觀眾很憤怒，微 博")).toEqual(["觀眾", "很", "憤怒", "，", "微 博"]);
  });

  test("a word reads the same after more words than its caches hold", () => {
    const letters = (number: number) =>
      `q${number.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[+digit])}`;
    const words = Array.from({ length: 150_000 }, (_, number) => letters(number)).filter(
      (word) => !/(.)\1\1|^.?[ah]+$/.test(word),
    );
    expect(read(words.join(" ").toUpperCase())).toBe(words.join(" "));
    expect(read(words.join("/"))).toBe(words.join(" "));
  });

  // Quadratic work on any of these would take far longer than the test is given.
  test.each([
    "a",
    "a.",
    "ab-",
    "#a",
    "&amp;",
    "(",
    ":)",
    "a\u0316\u0301",
    "\u0316\u0301",
    "哈",
    "😀\u200d",
    "w.w/ ",
  ])(
    "gets through a text of nothing but %j",
    (unit) => {
      const text = `x${unit.repeat(300_000 / unit.length)}`;
      expect(locateTokens(text, "standard").length).toBeLessThanOrEqual(text.length);
    },
    20_000,
  );
});

test("the whitespace tokenizer changes nothing", () => {
  expect(tokenize(" The  觀眾\tdon’t!\n", "whitespace")).toEqual(["The", "觀眾", "don’t!"]);
});

const pieces = fc.oneof(
  fc.constantFrom(
    ..."#@&;:.,!?'’-_ \n()<3=/".split(""),
    "&amp;",
    "&#x1F600;",
    "&#0;",
    "http://",
    "'s",
    "\ud83d",
  ),
  fc.constantFrom(
    "Not",
    "sooo",
    "U",
    "觀眾",
    "開",
    "心",
    "👍",
    "🏽",
    "\u200d",
    "\ufe0f",
    "🇺",
    "é",
    "Ａ",
    "ﷺ",
    "İ",
  ),
  fc.string({ unit: "binary", maxLength: 3 }),
);
const texts = fc.array(pieces, { maxLength: 25, size: "max" }).map((parts) => parts.join(""));

test.each(TOKENIZER_NAMES)("%s: located tokens are the tokens, in order and inside the text", (name) => {
  fc.assert(
    fc.property(texts, (text) => {
      const located = locateTokens(text, name);
      expect(located.map(({ token }) => token)).toEqual(tokenize(text, name));
      let reached = 0;
      for (const { token, start, end } of located) {
        expect(token).toMatch(/^\S+$/);
        expect(reached <= start && start < end && end <= text.length).toBe(true);
        reached = end;
      }
    }),
    { numRuns: 1000 },
  );
});

test("spaces between Chinese characters change nothing", () => {
  const characters = fc.array(
    fc.tuple(fc.constantFrom(..."我不很开心北京大学生活动的"), fc.constantFrom("", " ")),
  );
  fc.assert(
    fc.property(characters, (spaced) => {
      expect(read(spaced.flat().join(""))).toBe(read(spaced.map(([character]) => character).join("")));
    }),
  );
});

test("the handles tokenizer, which older models use, splits them", () => {
  expect(tokenize("@realDonaldTrump's @jane_doe99", "handles").join(" ")).toBe(
    "real donald trump jane doe 99",
  );
});

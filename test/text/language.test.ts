import { expect, test } from "vitest";
import { languageOf } from "../../src/text/language.js";

test.each([
  "Rescue dog finds the lost child",
  "Kaepernick Snubs Goodell",
  "smh fr tho",
  "Muhammad Ali dies",
  "Pelé dies aged 82",
  "Oscar de la Renta dies",
  "Beyoncé, Pelé and Peña Nieto in Los Angeles",
  "Xi Jinping (习近平) visits Paris",
  "Happy birthday! #생일_축하해 https://t.co/de/la/que",
  "fine ¯\\_(ツ)_/¯",
  "𝐛𝐨𝐥𝐝 𝐧𝐞𝐰𝐬",
  "#worldcup",
  "giphy.com",
])("%j is English", (text) => {
  expect(languageOf(text)).toBe("en");
});

test.each([
  "这场比赛让观众很愤怒",
  "這場比賽",
  "好",
  "iPhone 15 Pro Max 太贵了",
  "#今日话题# 真好 https://t.cn/a/b/c/d/e/f/g",
])("%j is Chinese", (text) => {
  expect(languageOf(text)).toBe("zh");
});

test.each([
  ["fr", "Le gouvernement annonce une réforme des retraites"],
  ["es", "Un incendio forestal obliga a evacuar tres pueblos"],
  ["es", "The Last of Us estrena su segunda temporada"],
  ["de", "Regierung beschließt neue Maßnahmen gegen Inflation"],
  ["de", "Das ist nicht gut"],
  ["it", "Terremoto in Italia, crolla il campanile"],
  ["pt", "Eu não gosto deste filme"],
  ["ja", "東京で大きな地震が発生"],
  ["ja", "県警、駅前再開発"],
  ["ko", "오늘 날씨가 좋아요 ㅠㅠ"],
  ["ru", "Сегодня хорошая погода"],
  ["ar", "الطقس جميل اليوم"],
  ["hi", "आज मौसम बहुत अच्छा है"],
  ["nl", "Dank je wel"],
  ["tr", "Deprem oldu"],
  ["pl", "Dziękuję"],
  ["el", "Σεισμός"],
  ["other", "မင်္ဂလာပါ"],
])("%s is the language of %j", (language, text) => {
  expect(languageOf(text)).toBe(language);
});

test("a word that several languages have goes to the one that is expected", () => {
  expect(languageOf("Nos vemos", ["es"])).toBe("es");
  expect(languageOf("Nos vemos", ["pt"])).toBe("pt");
});

test.each(["", "  ", "😡😡", "2016 :)", "¯\\_(ツ)_/¯"])("%j has no language", (text) => {
  expect(languageOf(text)).toBeNull();
});

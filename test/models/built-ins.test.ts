import { readFileSync } from "node:fs";
import { analyze, load, predict } from "moodcast";
import { describe, expect, test } from "vitest";
import { BUILT_IN_NAMES, CATALOGUE, wordModelPath } from "../../src/inference/built-ins.js";

const FUNERAL = "Three children die in a house fire as their mother mourns";

test("every built-in opens, stores no stories, and is named on its task's card", async () => {
  for (const name of BUILT_IN_NAMES) {
    const [task, language] = name.split("-");
    expect((await load(name)).info).toMatchObject({ stories: 0, languages: [language] });
    expect(readFileSync(`models/${task}.md`, "utf8")).toContain(
      new Intl.DisplayNames("en", { type: "language" }).of(language),
    );
  }
});

test.each(CATALOGUE.wordModels)("%s holds no words, and needs no encoder", async (name) => {
  expect((await load(name)).info.encoder).toBeUndefined();
  expect(readFileSync(wordModelPath(name)).includes("police")).toBe(false);
});

describe("languages", () => {
  test.each([
    ["en", "Twelve people die as a ferry sinks in a storm", "sad"],
    ["es", "Doce personas mueren al hundirse un ferry durante una tormenta", "sad"],
    ["pt", "Doze pessoas morrem em naufrágio de balsa durante tempestade", "sad"],
    ["fr", "Douze personnes meurent dans le naufrage d'un ferry", "sad"],
    ["de", "Zwölf Menschen sterben beim Untergang einer Fähre", "sad"],
    ["it", "Dodici persone muoiono nel naufragio di un traghetto", "sad"],
    ["ru", "Двенадцать человек погибли при крушении парома", "sad"],
    ["ar", "مصرع اثني عشر شخصا في غرق عبارة خلال عاصفة", "sad"],
    ["hi", "तूफान में नाव डूबने से बारह लोगों की मौत", "sad"],
    ["ja", "嵐でフェリーが沈没し、12人が死亡した", "sad"],
    ["ko", "폭풍에 여객선 침몰, 12명 사망", "sad"],
    ["zh", "渡轮在风暴中沉没，12人遇难", "sadness"],
  ])("%s: %s", async (language, headline, top) => {
    expect((await predict([headline]))[0]).toMatchObject({ language, top, model: `reactions-${language}` });
    expect((await (await load(`sections-${language}`)).predict([headline]))[0].top).toBe("disasters");
  });

  test.each(["Twaalf doden bij een brand", "Deprem oldu", "Σεισμός"])("%s gets a reason", async (text) => {
    expect((await predict([text]))[0]).toMatchObject({
      top: null,
      confidence: null,
      reason: expect.stringContaining("does not read"),
    });
  });

  test("--fast counts words where a language has a word model", async () => {
    const forecasts = await predict([FUNERAL, "官员贪污救灾款", "Doce personas mueren en un incendio"], {
      fast: true,
    });
    expect(forecasts.map(({ model, top }) => [model, top])).toEqual([
      ["reactions-en-fast", "sad"],
      ["reactions-zh-fast", "anger"],
      ["reactions-es", "sad"],
    ]);
  });
});

describe("reactions", () => {
  test.each([
    ["Firefighters rescue a family and their dog from a flooded home", "love"],
    [FUNERAL, "sad"],
    ["Judge frees man who abused and starved his dogs", "angry"],
    ["Astronomers discover a giant planet with three suns", "wow"],
    ["Missing girl found alive after 9 days", "love"],
    ["CEO gets $40m bonus after laying off 5,000 workers", "angry"],
    ["Queen Elizabeth II has died", "sad"],
    ["12 Tote bei Brand in Hamburg", "sad"],
    ["官员贪污救灾款殴打上访村民", "anger"],
    ["好心司机跳河救起落水儿童后悄悄离开", "touching"],
  ])("%s → %s", async (headline, emotion) => {
    expect((await predict([headline]))[0].top).toBe(emotion);
  });

  test("a whole article keeps its headline's emotion, and is not called certain", async () => {
    const body = `The blaze began shortly after midnight on Tuesday, officials said. Neighbours called for help, and crews
      arrived within six minutes. The children, aged four to nine, were found upstairs and died in hospital. Their school
      will hold a vigil on Friday. The cause is not yet known, and the county has asked residents to check their alarms. `;
    const [{ top, emotions }] = await predict([{ title: FUNERAL, text: body.repeat(12) }]);
    expect(top).toBe("sad");
    expect(emotions.sad).toBeLessThan(0.98);
  });

  test("Chinese reads the same segmented and unsegmented, and its words the same in traditional characters", async () => {
    const spellings = ["这场比赛让观众很愤怒", "这场 比赛 让 观众 很 愤怒", "這場比賽讓觀眾很憤怒"];
    const [plain, ...others] = await predict(spellings, { fast: true });
    for (const { emotions } of others) expect(emotions).toEqual(plain.emotions);
    const [unspaced, spaced] = await predict(spellings);
    expect(spaced.emotions).toEqual(unspaced.emotions);
  });

  test("an effect is how far the whole model's share falls without the word, as it was typed", async () => {
    const [{ emotions, evidence }] = await predict(["Puppy DIES in a house fire"], { explain: true });
    const [{ word, effect }] = evidence.words.sad;
    const [without] = await predict(["Puppy  in a house fire"]);
    expect(word).toBe("DIES");
    expect(effect).toBeCloseTo(emotions.sad - without.emotions.sad, 5);
  });

  test("removing the three words that it names first takes the emotion away", async () => {
    const headline = "Three children die in a house fire on the first day of the holidays";
    const [{ emotions, evidence }] = await predict([headline], { explain: true });
    const named = evidence?.words.sad.slice(0, 3).map(({ word }) => word) ?? [];
    const rest = headline.split(" ").filter((word) => !named.includes(word));
    expect(emotions.sad).toBeGreaterThan(0.8);
    expect((await predict([rest.join(" ")]))[0].emotions.sad).toBeLessThan(0.5);
  });
});

describe("emotions and topics", () => {
  const joyIn = async (text: string) => (await analyze([text]))[0].emotions.joy;

  test.each([
    ["Third cancelled flight this week. Never again 😡", "travel", "anger"],
    ["So happy our team won the league final!", "sport", "joy"],
    ["I'm scared of what the senate will do after this election", "politics", "fear"],
    ["@joy_happy_love my parcel is three weeks late", "other", "anger"],
  ])("%s → %s, %s", async (post, topic, emotion) => {
    expect((await analyze([post]))[0]).toMatchObject({ topic, emotion });
  });

  test.each([
    ["I didn't enjoy the party", ["sadness", "anger", "disgust"]],
    ["我不开心", ["sadness"]],
    ["SHE SAID YES 😭😭😭", ["joy"]],
  ])("%s → %s", async (post, accepted) => {
    expect(accepted).toContain((await analyze([post]))[0].emotion);
  });

  test("a handle changes nothing", async () => {
    const [kind, cross] = await analyze(["@joy_happy_love the bus is here", "@angry_hate the bus is here"]);
    expect(kind.emotions).toEqual(cross.emotions);
  });

  test.each([
    ["The fans are not delighted", "The fans are delighted"],
    ["我不开心", "我开心"],
    ["我不开心", "我非常开心"],
  ])("%s has less joy than %s", async (denied, plain) => {
    expect(await joyIn(denied)).toBeLessThan((await joyIn(plain)) - 0.1);
  });

  test.each([
    ["I don't love it", "I don’t Love it"],
    ["nice 👍", "nice 👍🏽"],
    ["you \u2764", "you \u2764\ufe0f"],
  ])("%s scores as %s", async (plain, typed) => {
    expect(await joyIn(typed)).toBe(await joyIn(plain));
  });
});

import { existsSync, readFileSync } from "node:fs";
import { analyze, load, predict } from "moodcast";
import { describe, expect, test } from "vitest";
import { BUILT_IN_NAMES, builtInPath } from "../../src/inference/built-ins.js";

const FUNERAL = "Three children die in a house fire as their mother mourns";

test.each(BUILT_IN_NAMES)("%s holds weights only, and has a card", async (name) => {
  const { info } = await load(name);
  expect(info).toMatchObject({ method: "auto", stories: 0, vectors: undefined });
  expect(info.encoder !== undefined).toBe(name.endsWith("-accurate"));
  expect(readFileSync(builtInPath(name)).includes("police")).toBe(false);
  expect(existsSync(builtInPath(name).replace(/moodcast$/, "md"))).toBe(true);
});

describe("reactions", () => {
  test.each([
    ["Firefighters rescue a family and their dog from a flooded home", "love"],
    [FUNERAL, "sad"],
    ["Judge frees man who abused and starved his dogs", "angry"],
    ["Astronomers discover a giant planet with three suns", "wow"],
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

  test("Chinese reads the same segmented, unsegmented and in traditional characters", async () => {
    const [plain, ...others] = await predict([
      "这场比赛让观众很愤怒",
      "这场 比赛 让 观众 很 愤怒",
      "這場比賽讓觀眾很憤怒",
    ]);
    for (const { emotions } of others) expect(emotions).toEqual(plain.emotions);
  });

  test("removing the words that it names lowers the share", async () => {
    const [{ emotions, evidence }] = await predict([FUNERAL], { explain: true });
    const named = evidence?.words.sad.slice(0, 3).map(({ word }) => word) ?? [];
    const rest = FUNERAL.split(" ").filter((word) => !named.includes(word));
    expect(named).toContain("die");
    expect((await predict([rest.join(" ")]))[0].emotions.sad).toBeLessThan(emotions.sad - 0.1);
  });
});

describe("emotions and topics", () => {
  const joyIn = async (text: string) => (await analyze([text]))[0].emotions.joy;

  test.each([
    ["Third cancelled flight this week. Never again 😡", "travel", "anger"],
    ["So happy our team won the league final!", "sport", "joy"],
    ["I'm scared of what the senate will do after this election", "politics", "fear"],
  ])("%s → %s, %s", async (post, topic, emotion) => {
    expect((await analyze([post]))[0]).toMatchObject({ topic, emotion });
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

import { readCorpus } from "moodcast";
import { describe, expect, test } from "vitest";
import { toDocument } from "../../src/corpus/validate.js";
import { read, readAloud, refusal } from "./support.js";

const first = async (...input: Parameters<typeof read>) => (await read(...input))[0];

describe("columns are found by their names", () => {
  const EXPORT =
    "status_id,status_message,link_name,status_published,num_reactions,num_shares,num_likes,num_loves,num_wows,num_angrys\n" +
    "5_6,So sweet,Otter adopts cub,2016-05-31 23:30:00,20,4,11,6,2,1";
  const POST = {
    id: "5_6",
    title: "Otter adopts cub",
    text: "So sweet",
    time: "2016-05-31T23:30:00",
    votes: { love: 6, wow: 2, angry: 1 },
  };

  test("in a page's export, and the choice is told", async () => {
    const { documents, said } = await readAloud("a.csv", EXPORT);
    expect(documents).toEqual([POST]);
    expect(said).toMatch(
      /text from status_message.*love, wow, angry.*left out: num_reactions, num_shares, num_likes/,
    );
  });

  test("in JSON rows with the same keys, and in other spellings", async () => {
    const [names, values] = EXPORT.split("\n").map((line) => line.split(","));
    expect(
      await first("a.jsonl", JSON.stringify(Object.fromEntries(names.map((name, at) => [name, values[at]])))),
    ).toEqual(POST);
    const header = names.map((name) => `${name.toUpperCase().replace("_", " ")} `);
    expect(await first("a.csv", `${header}\n${values}`)).toEqual(POST);
  });

  test("in nested JSON", async () => {
    const row = { full_text: "a", user: { screen_name: "ann" }, reactions: { like: 9, sad: 1, wow: 2 } };
    expect(await first("a.jsonl", JSON.stringify(row))).toEqual({
      id: "1",
      text: "a",
      author: "ann",
      votes: { sad: 1, wow: 2 },
    });
  });

  test("even when a JSON field first comes after thousands of rows", async () => {
    const rows = `${'{"text":"a plain row"}\n'.repeat(5000)}{"text":"b","title":"T","votes":{"sad":1}}`;
    const { documents, said } = await readAloud("a.jsonl", rows);
    expect(documents.at(-1)).toEqual({ id: "5001", text: "b", title: "T", votes: { sad: 1 } });
    expect(said).toBe("");
  });

  test.each([
    ["text,Likes,Comments,Love,Haha,Care,Total Views\na,9,9,1,2,3,9", { love: 1, haha: 2, care: 3 }],
    ["text,touching,anger,boredom\na,1,2,3", { touching: 1, anger: 2, boredom: 3 }],
    ["text,zing,blah,year\na,1,2,2024", { zing: 1, blah: 2 }],
    ["text,votes_zing,votes_sadness,region\na,1,2,7", { zing: 1, sadness: 2 }],
    ["text,joy_score,fear_score,score\na,0.25,0.75,9", { joy: 0.25, fear: 0.75 }],
    ["angry,id,love,text,wow\n1,7,2,a,", { angry: 1, love: 2, wow: 0 }],
    ["内容,点赞数,感动,愤怒\n雨,9,1,2", { 感动: 1, 愤怒: 2 }],
    ["text,😢,😡\na,1,2", { "😢": 1, "😡": 2 }],
    ['text,votes\na,"{""sad"": 2}"', { sad: 2 }],
  ])("the votes of %j", async (csv, votes) => {
    expect((await first("a.csv", csv)).votes).toEqual(votes);
  });

  test("numbers beside a label are not votes", async () => {
    expect(await first("a.csv", "tweet,emotion,foo,bar\na,joy,1,2")).toEqual({
      id: "1",
      text: "a",
      label: "joy",
    });
  });

  test.each([
    ["body,message\na,b", /could be the text: body, message.*--text/],
    ["foo,bar\na,b", /--text[\s\S]*foo, bar/],
    ["text,topic,emotion\na,b,c", /could be the label: topic, emotion/],
    ["text,sad,angry,region\na,1,2,3", /sad, angry, region[\s\S]*--votes/],
    ["text,sad,wow,Sad\na,1,2,3", /same label: sad, Sad/],
  ])("%j is ambiguous, and the candidates are listed", async (csv, message) => {
    await expect(read("a.csv", csv)).rejects.toMatchObject(refusal(message));
  });

  test("what is unclear about votes, labels and dates does not stop a read for texts alone", async () => {
    const csv = "text,topic,emotion,sad,wow,date\na,b,c,-1,lots,03/04/2024";
    const { documents, said } = await readAloud("a.csv", csv, { supervised: false });
    expect(documents).toEqual([{ id: "1", text: "a" }]);
    expect(said).toContain('line 2: unclear dates such as "03/04/2024"');
  });

  test("options override the choice", async () => {
    const csv = "id,k,p,q,likes,wow,sad,date\n1,x,a,b,2,3,4,never";
    const options = { id: "K", text: ["p", "q"], votes: ["likes", "wow"], time: "none" };
    expect(await first("a.csv", csv, options)).toEqual({
      id: "x",
      text: "a\nb",
      votes: { likes: 2, wow: 3 },
    });
    await expect(read("a.csv", csv, { text: "z" })).rejects.toMatchObject(
      refusal(/no column "z" for --text/),
    );
  });
});

describe("a document tells what its file did not give", () => {
  test("a generated id is marked, whatever its value, and stays marked when checked again", async () => {
    const documents = await readCorpus({ name: "a.csv", bytes: Buffer.from("id,text\n1,a\n,b") });
    const expected = [
      { id: "1", text: "a" },
      { id: "2", text: "b", generatedId: true },
    ];
    expect(documents).toEqual(expected);
    expect(documents.map((document) => toDocument(document, 9))).toEqual(expected);
  });

  test("a missing count has no key, and an empty one is named", async () => {
    const rows = '{"text":"a","sad":1,"wow":0}\n{"text":"b","sad":2}\n{"text":"c","sad":3,"wow":null}';
    expect((await read("a.jsonl", rows)).map(({ votes, blankVotes }) => [votes, blankVotes])).toEqual([
      [{ sad: 1, wow: 0 }, undefined],
      [{ sad: 2 }, undefined],
      [{ sad: 3, wow: 0 }, ["wow"]],
    ]);
    expect((await first("a.csv", "text,sad,wow\na,,2")).blankVotes).toEqual(["sad"]);
  });
});

test("the audience and the link are found by name, and a page number is no audience", async () => {
  const csv = "text,Outlet,desk,URL\na,Herald,sport,https://example.com/a";
  expect(await first("a.csv", csv)).toMatchObject({ audience: "Herald", link: "https://example.com/a" });
  expect((await first("a.csv", csv, { audience: "desk" })).audience).toBe("sport");
  expect((await first("a.csv", "text,page\na,12")).audience).toBeUndefined();
});

describe("untidy tables give the tidy result", () => {
  const TIDY = [
    { id: "1", text: "Rain, again", votes: { sad: 3, wow: 1 } },
    { id: "2", text: "Two\nlines", votes: { sad: 0, wow: 2 } },
  ];
  const CSV = 'sad,text,wow\n3,"Rain, again",1\n0,"Two\nlines",2\n';

  test.each([
    ["semicolons", 'sad;text;wow\n3;Rain, again;1\n0;"Two\nlines";2'],
    ["tabs", 'sad\ttext\twow\n3\tRain, again\t1\n0\t"Two\nlines"\t2'],
    ["spaces after commas", 'sad, text, wow\n3, "Rain, again", 1\n0, "Two\nlines", 2'],
    ["Windows line ends and a byte-order mark", `\ufeff${CSV.replaceAll("\n", "\r\n")}`],
    ["old Mac line ends", CSV.replaceAll("\n", "\r")],
    ["title rows", `sep=,\nTitle,May report\n"Exported, by hand"\n\n${CSV}`],
    ["empty rows", `${CSV.replace("1\n", "1\n\n,,\n  \n")},,\n\n`],
    ["a row of units", CSV.replace("wow\n", "wow\n(count),,-\n")],
    ["a repeated header", CSV.replace("1\n", "1\nsad,text,wow\n")],
    ["an empty last column", CSV.replace(/(wow|\d)\n/g, "$1,\n")],
  ])("%s", async (_, csv) => {
    expect(await read("a.csv", csv)).toEqual(TIDY);
  });

  test("totals are left out only as the last row", async () => {
    const documents = await read("a.csv", "text,sad,wow\nTotal,1,2\nRain,1,2\nTotal,2,4");
    expect(documents.map(({ text }) => text)).toEqual(["Total", "Rain"]);
  });

  test("a quote in a file written without quoting swallows no row", async () => {
    const texts = ['"Worry" is a debt', '"Never closed', "plain", 'six feet 2"', '"Also open'];
    const tsv = `text\tlabel\n${texts.map((text) => `${text}\tx`).join("\n")}`;
    expect((await read("a.tsv", tsv)).map(({ text }) => text)).toEqual(texts);
  });

  test("in a table of one column, a comma is text", async () => {
    expect(await first("a.csv", "Headline\nRain, again")).toEqual({ id: "1", text: "Rain, again" });
  });
});

describe("counts", () => {
  const counts = async (cells: string[], delimiter = ",", options = {}) => {
    const lines = [["text", "sad", "wow"], ...cells.map((cell) => ["a", `"${cell}"`, "2"])];
    const documents = await read("a.csv", lines.map((line) => line.join(delimiter)).join("\n"), options);
    return documents.map(({ votes }) => votes?.sad);
  };

  test.each(
    Object.entries({
      "1,234": 1234,
      "1,234,567": 1234567,
      "1.234,5": 1234.5,
      "1\u00a0234": 1234,
      "1'234": 1234,
      "1.2K": 1200,
      "1,2 k": 1200,
      "4.1M": 4_100_000,
      "3.5万": 35_000,
      "0,125": 0.125,
      "12.0": 12,
      "1.2e+03": 1200,
      "４２": 42,
      "40%": 40,
      "-": 0,
    }),
  )("%s is %d", async (cell, count) => {
    expect(await counts([cell])).toEqual([count]);
  });

  test("1.234 follows the rest of the file, however far down, and is otherwise refused", async () => {
    expect((await counts(["1.234", ...Array(9000).fill("1"), "0.5"]))[0]).toBe(1.234);
    expect(await counts(["1,234", "0,5"])).toEqual([1.234, 0.5]);
    expect(await counts(["1.234"], ";")).toEqual([1234]);
    await expect(counts(["1.234"])).rejects.toMatchObject(
      refusal(/line 2: "1.234" could be.*--decimal-mark/),
    );
    expect(await counts(["1.234"], ",", { decimalMark: "," })).toEqual([1234]);
  });

  test("a row whose counts are all missing has no votes", async () => {
    expect((await read("a.csv", "text,sad,wow\na,1,2\nb,NA,\nc,3,4"))[1]).toEqual({ id: "2", text: "b" });
  });
});

describe("dates", () => {
  const times = async (cells: string[], options = {}) =>
    (await read("a.tsv", `text\tdate\n${cells.map((cell) => `a\t${cell}`).join("\n")}`, options)).map(
      ({ time }) => time,
    );

  test.each(
    Object.entries({
      "2024/3/31 6:05 PM": "2024-03-31T18:05:00",
      "2024-03-31 18:05:00+0800": "2024-03-31T18:05:00+08:00",
      "2024-03-31 18:05:00 EDT": "2024-03-31T18:05:00-04:00",
      "2024年3月31日 18:05": "2024-03-31T18:05:00",
      "31/03/24": "2024-03-31",
      "3/31/2024 12:05 am": "2024-03-31T00:05:00",
      "01.02.2024": "2024-02-01",
      "31-Mar-2024": "2024-03-31",
      "March 31st, 2024 at 6:05 pm": "2024-03-31T18:05:00",
      "Sun, 31 Mar 2024 18:05:00 GMT": "2024-03-31T18:05:00Z",
      "Sun, 31 Mar 2024 18:05:00 -0500": "2024-03-31T18:05:00-05:00",
      "Sun Mar 31 18:05:00 +0000 2024": "2024-03-31T18:05:00Z",
      "20240331": "2024-03-31",
      "45382.75": "2024-03-31T18:00:00",
      "1711908300": "2024-03-31T18:05:00Z",
      "1711908300000": "2024-03-31T18:05:00Z",
    }),
  )("%s is %s", async (cell, time) => {
    expect(await times([cell])).toEqual([time]);
  });

  test.each(["2024-02-30", "yesterday", "March 31", "7"])("%s is refused", async (cell) => {
    await expect(times([cell])).rejects.toMatchObject(refusal(/line 2: .* is not a date/));
  });

  test("03/04/2024 follows the rest of the file, and is otherwise refused", async () => {
    expect((await times([...Array(9000).fill("03/04/2024"), "13/04/2024"]))[0]).toBe("2024-04-03");
    await expect(times(["03/04/2024"])).rejects.toMatchObject(refusal(/--date-order/));
    await expect(times(["13/04/2024", "04/13/2024"])).rejects.toMatchObject(refusal(/line 3: .*day first/));
    expect(await times(["03/04/2024"], { dateOrder: "mdy" })).toEqual(["2024-03-04"]);
  });

  test("a date and a time of day in two columns are joined", async () => {
    expect((await first("a.csv", "text,Date,Time\na,2024-03-31,18:05")).time).toBe("2024-03-31T18:05:00");
    const whole = "text,Post Created,Post Created Time\na,2024-03-31 18:05:00 EDT,18:05:00";
    expect((await first("a.csv", whole)).time).toBe("2024-03-31T18:05:00-04:00");
  });
});

describe("labels", () => {
  test("that differ in case, spaces or a full stop take the commonest spelling", async () => {
    const documents = await read("a.csv", "text,label\na,JOY.\nb,Joy\nc, Joy \nd,joy");
    expect(documents.map(({ label }) => label)).toEqual(["Joy", "Joy", "Joy", "Joy"]);
  });

  test.each(["joy;fear", "joy|fear", "joy, fear", "['joy', 'fear']"])("%s is two", async (cell) => {
    expect((await first("a.csv", `text,labels\na,"${cell}"`)).labels).toEqual(["joy", "fear"]);
  });

  test("may be named like JavaScript's own properties", async () => {
    const row = '{"text":"a","constructor":1,"votes":{"__proto__":2,"constructor":3},"label":"__proto__"}';
    const { votes = {}, label } = await first("a.jsonl", row);
    expect(JSON.stringify(votes)).toBe('{"__proto__":2,"constructor":3}');
    expect(Object.getPrototypeOf(votes)).toBe(Object.prototype);
    expect(label).toBe("__proto__");
  });
});

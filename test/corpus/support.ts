import { strToU8, zipSync } from "fflate";
import { type ReadOptions, readCorpus } from "moodcast";
import { expect } from "vitest";

/** Reads content as an upload of the given name, and keeps what the reader said. */
export async function readAloud(name: string, content: string | Uint8Array, options: ReadOptions = {}) {
  const said: string[] = [];
  const say = (message: string) => void said.push(message);
  const reporter = { note: say, warn: say, progress() {} };
  const documents = await readCorpus({ name, bytes: Buffer.from(content) }, { reporter, ...options });
  // Most tests are about other fields, and would all have to repeat this one.
  for (const document of documents) delete document.generatedId;
  return { documents, said: said.join("\n") };
}

export async function read(name: string, content: string | Uint8Array, options: ReadOptions = {}) {
  return (await readAloud(name, content, options)).documents;
}

export function refusal(pattern: RegExp) {
  return { name: "InputError", message: expect.stringMatching(pattern) };
}

type Cell = string | number | bigint | Date | null;

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/** A small xlsx file. `edit` may change the XML of each sheet. */
export function workbook(sheets: Record<string, Cell[][]>, edit = (xml: string) => xml) {
  const strings: string[] = [];
  const cell = (value: Cell, address: string) => {
    if (value === null) return "";
    if (value instanceof Date) return `<c r="${address}" s="1"><v>${+value / 86_400_000 + 25_569}</v></c>`;
    if (typeof value !== "string") return `<c r="${address}"><v>${value}</v></c>`;
    return `<c r="${address}" t="s"><v>${strings.push(value) - 1}</v></c>`;
  };
  const row = (cells: Cell[], index: number) =>
    `<row r="${index + 1}">${cells.map((value, at) => cell(value, String.fromCharCode(65 + at) + (index + 1))).join("")}</row>`;
  const names = Object.keys(sheets);
  const relation = (id: string, type: string, target: string) =>
    `<Relationship Id="${id}" Type="${RELATIONS}/${type}" Target="${target}"/>`;
  const relations = (...items: string[]) =>
    `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${items.join("")}</Relationships>`;
  const parts: Record<string, string> = {
    "_rels/.rels": relations(relation("book", "officeDocument", "xl/workbook.xml")),
    "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets>${names
      .map((name, index) => `<sheet name="${name}" sheetId="${index + 1}" r:id="s${index}"/>`)
      .join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relations(
      ...names.map((_, index) => relation(`s${index}`, "worksheet", `worksheets/sheet${index}.xml`)),
      relation("strings", "sharedStrings", "sharedStrings.xml"),
      relation("styles", "styles", "styles.xml"),
    ),
    "xl/styles.xml": `<styleSheet ${MAIN}><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>`,
  };
  for (const [index, name] of names.entries()) {
    const xml = `<worksheet ${MAIN}><sheetData>${sheets[name].map(row).join("")}</sheetData></worksheet>`;
    parts[`xl/worksheets/sheet${index}.xml`] = edit(xml);
  }
  const escaped = strings.map((text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;"));
  parts["xl/sharedStrings.xml"] =
    `<sst ${MAIN}>${escaped.map((text) => `<si><t>${text}</t></si>`).join("")}</sst>`;
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}

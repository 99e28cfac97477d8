/** Dates as exports write them, respelled as ISO 8601. The machine's time zone never comes into it. */
import type * as Chrono from "chrono-node";
import { requireEntry } from "../../base/package.js";
import { isIsoTime } from "../validate.js";

export type DateOrder = "dmy" | "mdy";

const YEAR_FIRST = /^(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?!\d)[日.]?(.*)$/;
const COMPACT = /^((?:19|20)\d\d)(\d\d)(\d\d)(?:T?(\d\d)(\d\d)(\d\d)?(Z?))?$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?!\d)(.*)$/;
const CLOCK =
  /^[T, ]*(\d\d?):(\d\d)(?::(\d\d)([.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?(z|utc|gmt)?(?:([+-]\d\d):?(\d\d)?)?$/i;
/** Twitter's and C's order, with the year at the very end. */
const YEAR_AFTER_CLOCK = /^\w{3} (\w{3}) +(\d\d?) (\d\d:\d\d:\d\d(?: \S+)?) (\d{4})$/;
const DAY_MILLISECONDS = 86_400_000;
/** 1 January 1970 in a spreadsheet's count of days. */
const SERIAL_1970 = 25_569;

/** Zones that feeds use and the date parser lacks, in minutes east of Greenwich. */
const MORE_ZONES: Record<string, number> = { UT: 0, MET: 60, MEZ: 60, MEST: 120, MESZ: 120 };
const ZONE_NAME = /\b[A-Z]{1,5}\b|\w\/\w/;

function two(number: string | number): string {
  return String(number).padStart(2, "0");
}

export function isClock(value: unknown): boolean {
  return typeof value === "string" && CLOCK.test(value);
}

/** The order that a date proves, "either" for one like 03/04/2024, or nothing when it makes no difference. */
export function dateOrderOf(text: string): DateOrder | "either" | undefined {
  const match = YEAR_LAST.exec(text);
  if (!match) return undefined;
  const [first, second] = [Number(match[1]), Number(match[3])];
  if (second > 12) return "mdy";
  // Those who write dots between the parts put the day first.
  if (first > 12 || match[2] === ".") return "dmy";
  return first === second ? undefined : "either";
}

function fromNumber(number: number): string | undefined {
  if (number >= 10_000 && number < 80_000) {
    const time = new Date(Math.round((number - SERIAL_1970) * DAY_MILLISECONDS * 0.001) * 1000).toISOString();
    return time.slice(0, Number.isInteger(number) ? 10 : 19);
  }
  if (!(number >= 1e8 && number < 1e13)) return undefined;
  return new Date(number < 1e11 ? number * 1000 : number).toISOString().replace(".000", "");
}

function fromWords(text: string): string | undefined {
  const { strict } = requireEntry("date-parser") as typeof Chrono;
  const [result] = strict.parse(text, undefined, { timezones: MORE_ZONES });
  // What the parser leaves over may be a zone or an era that changes the meaning.
  if (!result || result.end || /[\d+]/.test(text.replace(result.text, ""))) return undefined;
  const { start } = result;
  const after = text.slice(result.index + result.text.length);
  if (!start.isCertain("timezoneOffset") && start.isCertain("hour") && ZONE_NAME.test(after))
    return undefined;
  if (!start.isCertain("year") || !start.isCertain("month") || !start.isCertain("day")) return undefined;
  const part = (name: Chrono.Component): string => two(start.get(name) ?? 0);
  const date = `${part("year")}-${part("month")}-${part("day")}`;
  if (!start.isCertain("hour")) return date;
  const time = `${date}T${part("hour")}:${part("minute")}:${part("second")}`;
  if (!start.isCertain("timezoneOffset")) return time;
  const offset = start.get("timezoneOffset") ?? 0;
  const minutes = Math.abs(offset);
  return offset === 0
    ? `${time}Z`
    : `${time}${offset < 0 ? "-" : "+"}${two(Math.floor(minutes / 60))}:${two(minutes % 60)}`;
}

function fromParts(year: string, month: string, day: string, clock: string): string | undefined {
  const century = year.length === 4 ? "" : Number(year) < 70 ? "20" : "19";
  const date = `${century}${year}-${two(month)}-${two(day)}`;
  if (clock === "") return date;
  const match = CLOCK.exec(clock);
  if (!match) return fromWords(`${two(month)}/${two(day)}/${century}${year} ${clock}`);
  const [, written, minute, second = "00", fraction = "", half, utc, offsetHours, offsetMinutes = "00"] =
    match;
  const hour = half ? (Number(written) % 12) + (/p/i.test(half) ? 12 : 0) : written;
  const zone = offsetHours ? `${offsetHours}:${offsetMinutes}` : utc ? "Z" : "";
  return `${date}T${two(hour)}:${minute}:${second}${fraction.replace(",", ".")}${zone}`;
}

function respell(text: string, usualOrder: DateOrder | undefined): string | undefined {
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) return fromParts(yearFirst[1], yearFirst[2], yearFirst[3], yearFirst[4]);
  const yearLast = YEAR_LAST.exec(text);
  if (yearLast) {
    const [, first, , second, year, clock] = yearLast;
    const order = usualOrder ?? dateOrderOf(text);
    if (order === "either") return undefined;
    return order === "dmy" ? fromParts(year, second, first, clock) : fromParts(year, first, second, clock);
  }
  const compact = COMPACT.exec(text);
  if (compact) {
    const [, year, month, day, hour, minute, second = "00", zone] = compact;
    return fromParts(year, month, day, hour ? `${hour}:${minute}:${second}${zone}` : "");
  }
  if (/^\d+([.,]\d+)?$/.test(text)) return fromNumber(Number(text.replace(",", ".")));
  return fromWords(text.replace(YEAR_AFTER_CLOCK, "$2 $1 $4 $3").replace(/(?<=\d) Z$/, " UTC"));
}

/** Undefined for anything that is not one clear date. Numbers are spreadsheet days or Unix times. */
export function parseTime(value: unknown, usualOrder?: DateOrder): string | undefined {
  if (typeof value !== "string" && typeof value !== "number") return undefined;
  const text = String(value);
  if (isIsoTime(text)) return text;
  const time = text.length > 80 ? undefined : respell(text.normalize("NFKC").trim(), usualOrder);
  return time !== undefined && isIsoTime(time) ? time : undefined;
}

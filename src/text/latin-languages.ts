/** Tells English from the other languages that are written in its alphabet. */
import { codeAt } from "./characters.js";
import { wordList } from "./word-list.js";

const ENGLISH_MARKERS = `the and of to with that this you for have has it at by from be are but not what they
  we my your his she just about after when who how why its out their were been would says can`;
/** Little words of other languages. None is a common English word, though some are in names. */
const FOREIGN_MARKERS = `le la les des du de une un et est dans pour sur pas qui que au aux avec je il elle nous vous
  ce cette sont ne suis mais tres el los las del y en por para una es se lo muy pero como mas estoy al con su
  der das und ist nicht ein eine einen mit von zu auf dem den sich ich bei nach wird sind auch nur wir sehr aus
  bin vor zum zur di che della delle dei gli non sono nel alla molto da em uma com nao os dos muito eu foi
  het een van niet voor zijn op ik naar och att det som inte jag ikke og er til nie na sie jest bir ve bu ile
  yang dan ini itu tidak dengan untuk saya aku ang ng mga sa ako kwa wa ja ei ole az egy nem nu si`;
/** Markers are looked up by their letters, packed at five bits each. */
const LONGEST_MARKER = 6;
/** A lead of this many English markers settles it. */
const SURE_LEAD = 2;
/** Words rarer than this are often names, or strays from another language. */
const COMMON_COST = 135;

function pack(word: string): number {
  let packed = 0;
  for (let at = 0; at < word.length; at++) packed = (packed << 5) | (word.charCodeAt(at) & 31);
  return packed;
}

/** 1 for an English marker, −1 for a foreign one. */
const MARKERS = new Map<number, number>();
for (const word of ENGLISH_MARKERS.split(/\s+/)) MARKERS.set(pack(word), 1);
for (const word of FOREIGN_MARKERS.split(/\s+/)) MARKERS.set(pack(word), -1);

/** Most words are no marker, and a byte says so sooner than the map. */
const MAY_BE_MARKER = new Uint8Array(1 << 12);

function slotOf(packed: number): number {
  return Math.imul(packed, 0x9e3779b1) >>> 20;
}

for (const packed of MARKERS.keys()) MAY_BE_MARKER[slotOf(packed)] = 1;

/** One quick pass, which clears nearly all English: it has English markers, or no hint of anything else. */
export function mayBeForeign(text: string): boolean {
  let lead = 0;
  let isSuspect = false;
  let packed = 0;
  let start = 0;
  for (let at = 0; at <= text.length; at++) {
    const code = codeAt(text, at);
    const letter = (code | 0x20) - 0x60;
    if (letter >= 1 && letter <= 26) {
      packed = (packed << 5) | letter;
      continue;
    }
    const isShort = at - start <= LONGEST_MARKER;
    const marker = MAY_BE_MARKER[slotOf(packed)] === 1 && isShort ? (MARKERS.get(packed) ?? 0) : 0;
    lead += marker;
    if (lead >= SURE_LEAD) return false;
    if (marker < 0 || (code >= 0xc0 && code < 0x250) || code >> 8 === 0x1e) isSuspect = true;
    packed = 0;
    start = at + 1;
  }
  return isSuspect;
}

/** Weighs every word against the English word list. Capitalised words may be names, so they count less. */
export function isForeign(prose: string): boolean {
  let english = 0;
  let markers = 0;
  let strangers = 0;
  let names = 0;
  for (const typed of new Set(prose.match(/[a-zA-Z\u00c0-\u024f\u1e00-\u1eff]{2,}/g))) {
    const word = typed.toLowerCase();
    const isShort = word.length <= LONGEST_MARKER && /^[a-z]+$/.test(word);
    const marker = isShort ? MARKERS.get(pack(word)) : undefined;
    const cost = wordList("english").costOf(word);
    if (marker === -1) markers++;
    else if (marker === 1) english += 2;
    else if (cost <= COMMON_COST) english += word.length > 3 ? 1 : 0.5;
    else if (cost < Number.POSITIVE_INFINITY) english += 0.25;
    else if (typed === word) strangers++;
    else names++;
  }
  const foreign = markers + strangers + names / 2;
  // "Oscar de la Renta" is only a name: there must be an ordinary word that English lacks, or more markers.
  return foreign > english && foreign >= 2 && (strangers > 0 || markers >= 3);
}

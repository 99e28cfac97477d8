// From a text's hashed tokens to its features, and from those to scores under stored weights.

export { addPhrase, attachBag, countPhrases, fillBag } from "./bag";
export { addRows, attachRows } from "./rows";
export { slotOf } from "./table";

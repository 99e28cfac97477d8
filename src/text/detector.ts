/** An entry of the build, so that `language.ts` can load it at the moment of need. */
export { eld } from "eld/extrasmall";

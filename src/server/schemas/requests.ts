/** The shapes of requests. The library checks each document's values, as it does for a file. */
import { z } from "@hono/zod-openapi";
import { counted } from "../../base/reporter.js";
import { TIER_NAMES } from "../tiers.js";

/** An answer is many times larger than a short text, so 10 MB alone would not bound a response. */
export const MOST_TEXTS = 100_000;
/** The same, for answers that carry evidence or neighbours. */
export const MOST_DETAILED_TEXTS = 5000;

const Name = z.union([z.string(), z.number()], "expected a string or a number");

export const Document = z
  .object({
    id: Name.nullish().describe("Returned as a string, digit for digit."),
    time: z.string().nullish().describe("ISO 8601."),
    title: z.string().nullish(),
    text: z.string().optional(),
    author: Name.nullish(),
    audience: Name.nullish().describe("The page, outlet or channel whose readers see it."),
    link: z.string().nullish(),
    votes: z.record(z.string(), z.number()).nullish(),
    label: Name.nullish(),
    labels: z.array(Name).nullish(),
  })
  .openapi("Document");

/** Counts the items before it checks them, so that millions of wrong ones get a quick refusal. */
export function listOf<Item extends z.ZodType>(item: Item): z.ZodType<z.infer<Item>[]> {
  const refuseLong = (list: unknown, context: z.core.$RefinementCtx): unknown => {
    if (Array.isArray(list) && list.length > MOST_TEXTS) {
      context.addIssue(`this is past the limit of ${counted(MOST_TEXTS, "text")} a request. Split it`);
    }
    return list;
  };
  return z.preprocess(refuseLong, z.array(item).max(MOST_TEXTS));
}

export const ModelName = z.string().describe("A name that /models lists. Never a path.").optional();

export const Tier = z
  .enum(TIER_NAMES)
  .optional()
  .describe(
    "`fast` counts words only. `accurate` uses a larger encoder, downloaded once. The server's own unless given.",
  );

export const Texts = z.strictObject({
  text: z.string().optional().describe("One text. Send this or `texts`."),
  texts: listOf(z.union([z.string(), Document], "expected a string or an object")).optional(),
  explain: z.boolean().optional().describe("Add the evidence behind each result."),
});
export type Texts = z.infer<typeof Texts>;

import { Tokenizer } from "@huggingface/tokenizers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openFineTuned, shippedEncoder } from "../../src/vectors/encoder/fine-tuned.js";
import { openSubwords } from "../../src/vectors/encoder/subwords.js";

const words = fc.oneof(
  fc.constantFrom("Rescue", "don't", "U.S.", "café", "好消息", "[SEP]", "</s>", "😭😭", "", "\n", "\u00a0"),
  fc.string({ unit: "grapheme", maxLength: 6 }),
);

test.each(["english", "multilingual"] as const)(
  "remembered words give the pieces that the library finds in the whole %s text",
  (name) => {
    const { values } = openFineTuned(shippedEncoder(name).weights).file.bytes("tokenizer");
    const definition = JSON.parse(new TextDecoder().decode(values));
    const [library, { idsOf }] = [new Tokenizer(definition, {}), openSubwords(definition, {}, name)];
    fc.assert(
      fc.property(fc.array(words), (parts) => {
        const text = parts.join(" ");
        expect(idsOf(text)).toEqual(library.encode(text, { add_special_tokens: false }).ids);
      }),
    );
  },
);
